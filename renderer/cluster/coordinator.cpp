#include "cluster/coordinator.h"

#include "protocol/failure.h"
#include "protocol/scene_transfer.h"
#include "resume/fingerprint.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack::cluster {
namespace {

void tell_all(Post& post, const Letter& letter) {
    if (post.place().ranks == 1) return;
    const std::shared_ptr<const std::string> sealed = seal(letter);
    for (int rank = 1; rank < post.place().ranks; ++rank) post.send(rank, sealed);
}

} // namespace

void brief_ranks(Post& post, Task task, const Scene& scene, const Tuning& tuning) {
    tell_all(post, Brief{renderer_identity(), task, tuning, protocol::SceneSender().update(scene, 1)});
    post.flush();
}

void dismiss_ranks(Post& post) {
    tell_all(post, Dismissal{});
}

Coordinator::Coordinator(Post& post, const Bench& bench, Harvest start)
    : post_(post), bench_(bench), harvest_(std::move(start)),
      dealer_(harvest_.sums, bench.source.settings.spp, post.place().ranks), ranks_(post.place().ranks) {
    welcome(0, {post.place().node, bench.device.kind(), bench.device.name()});
}

void Coordinator::step() {
    if (own_tile_.valid() && own_tile_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        read(0, own_tile_.get());
    else if (const std::optional<Post::Delivery> delivery = post_.receive())
        read(delivery->from, unseal(delivery->bytes));
    else
        idle(post_);
}

void Coordinator::read(int rank, Letter letter) {
    if (const auto* ready = std::get_if<Ready>(&letter)) return welcome(rank, *ready);
    if (auto* failed = std::get_if<protocol::Failed>(&letter)) {
        failed->cause = fmt::format("rank {} failed: {}", rank, failed->cause);
        std::rethrow_exception(protocol::to_exception(*failed));
    }
    const auto& [part, seconds] = std::get<Rendered>(letter);
    dealer_.report(rank, seconds);
    deal_to(rank);
    harvest_.add(part);
    ranks_[rank].pixels += part.sums.window.size();
    ranks_[rank].seconds += seconds;
}

void Coordinator::welcome(int rank, const Ready& ready) {
    ranks_[rank] = {ready};
    if (bench_.source.kernel.arithmetic != Arithmetic::Strict && ready.device != ranks_[0].device)
        throw InputError(
            "only a strict build gives the same bits on a CPU and a GPU, so the ranks of any other "
            "need one kind of device; give --device");
    if (++ready_ < std::ssize(ranks_)) return;
    started_.emplace();
    for (int each = 0; each < ready_; ++each) deal_to(each);
}

void Coordinator::deal_to(int rank) {
    const std::optional<Rect> area = dealer_.deal(rank);
    if (!area) return;
    Sums tile = harvest_.sums.part(*area);
    if (std::ranges::all_of(tile.pixels, [](const FilmPixel& pixel) { return pixel.next_sample == 0; }))
        tile.pixels.clear();
    if (rank != 0) return post_.send(rank, seal(std::move(tile)));
    own_tile_ = std::async(std::launch::async, [this, tile = std::move(tile)] {
        return bench_.render(tile, [this] { return stopping_.load(); });
    });
}

} // namespace raystack::cluster
