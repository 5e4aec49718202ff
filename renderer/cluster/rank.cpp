#include "cluster/rank.h"

#include "device/device_name.h"
#include "protocol/failure.h"
#include "protocol/scene_transfer.h"
#include "render/post_mortem.h"
#include "resume/fingerprint.h"
#include "scene/kernel_choice.h"

#include <fmt/core.h>

#include <thread>

namespace raystack::cluster {
namespace {

Letter await_letter(Post& post) {
    for (;; idle(post))
        if (const std::optional<Post::Delivery> delivery = post.receive()) return unseal(delivery->bytes);
}

Scene scene_in(const Brief& brief) {
    if (brief.identity != renderer_identity())
        throw DeviceError("it runs another version of RayStack than rank 0; install the same on every node");
    protocol::SceneReceiver receiver;
    for (const protocol::Message& message : brief.scene)
        if (const auto* asset = std::get_if<protocol::Asset>(&message)) receiver.add(*asset);
    return receiver.apply(std::get<protocol::SceneChange>(brief.scene.back()));
}

/// Until it is dismissed or fails, and gives that last letter.
Letter render_tiles(Post& post, Device& device) {
    Letter first = await_letter(post);
    const auto* brief = std::get_if<Brief>(&first);
    if (brief == nullptr) return first;
    const Scene source = scene_in(*brief);
    const Bench bench{device, source, device.load(source), brief->task, brief->tuning};
    if (needs_compiling(source.settings, source.kernel)) {
        if (const auto report = device.build(*bench.scene, use_of(bench.task), infinite());
            !report->succeeded)
            throw BuildError(*report);
    }
    post.send(0, seal(Ready{post.place().node, device.kind(), device.name()}));
    for (;;) {
        Letter letter = await_letter(post);
        // Nothing but a dismissal comes while it has a tile.
        if (const auto* tile = std::get_if<Sums>(&letter))
            letter = bench.render(*tile, [&] { return post.receive().has_value(); });
        if (!std::holds_alternative<Rendered>(letter)) return letter;
        post.send(0, seal(letter));
    }
}

} // namespace

std::unique_ptr<Device> open_rank_device(const Post::Place& place, const std::string& name, int cpu_threads) {
    const int cards = name == "cpu" ? 0 : static_cast<int>(cuda_cards().size());
    if (name == "cuda") return open_device(DeviceChoice::Cuda, 0, place.rank_on_node % std::max(cards, 1));
    if (card_named(name)) return open_named_device(name);
    const int share =
        std::max(static_cast<int>(std::thread::hardware_concurrency()) / place.ranks_on_node, 1);
    return open_device(place.rank_on_node < cards ? DeviceChoice::Auto : DeviceChoice::Cpu,
                       cpu_threads > 0 ? cpu_threads : share, place.rank_on_node);
}

Letter Bench::render(const Sums& tile, const std::function<bool()>& should_stop) const {
    try {
        const Stopwatch watch;
        Work work(task, device, scene, tuning, tile);
        for (; !work.schedule().finished(); work.step())
            if (should_stop()) return Dismissal{};
        return Rendered{work.harvest(), watch.seconds()};
    } catch (const KernelFault& fault) {
        return protocol::to_failed({}, examine(fault, source, *open_device(DeviceChoice::Cpu)).error);
    } catch (const std::exception& error) {
        return protocol::to_failed({}, error);
    }
}

bool work_for_coordinator(Post& post, const std::string& device, int cpu_threads) {
    Letter last;
    try {
        last = render_tiles(post, *open_rank_device(post.place(), device, cpu_threads));
    } catch (const std::exception& error) {
        last = protocol::to_failed({}, error);
    }
    auto* failed = std::get_if<protocol::Failed>(&last);
    if (failed == nullptr) return true;
    failed->cause = fmt::format("on {}, {}", post.place().node, failed->cause);
    post.send(0, seal(last));
    return false;
}

} // namespace raystack::cluster
