#include "look/comparison.h"

#include "capture/capture_file.h"
#include "scene/region.h"
#include "style/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace raystack::gui {
namespace {

SideNames names_for(const Capture& a, const Capture& b) {
    if (a.pixel == b.pixel || !a.pixel || !b.pixel) return {"held", "now"};
    const auto name = [](Pixel pixel) { return fmt::format("pixel {}, {}", pixel.x, pixel.y); };
    return {name(*a.pixel), name(*b.pixel)};
}

/// The same pixel and samples, and no others.
SharedScene scene_to_replay(Scene scene, const Capture& capture) {
    set_region(scene.settings, {capture.pixel->x, capture.pixel->y, 1, 1});
    scene.settings.spp = static_cast<int>(capture.tracks.size());
    return std::make_shared<const Scene>(std::move(scene));
}

} // namespace

void Comparison::follow_inspection() {
    connect(&session_.document(), &Document::replaced, this, [this] {
        if (!following_) clear();
    });
    connect(&session_.inspection(), &Inspection::capture_changed, this, [this] {
        const SharedCapture& inspected = session_.inspection().analysed();
        if (!following_ || !inspected || inspected == a_) return;
        names_ = names_for(a_->capture, inspected->capture);
        finish(inspected);
    });
}

void Comparison::begin(SharedCapture a, SideNames names, QString status) {
    ++beginnings_;
    following_ = awaiting_ = false;
    cause_.reset();
    a_ = std::move(a);
    names_ = std::move(names);
    finish(nullptr, std::move(status));
}

void Comparison::finish(SharedCapture b, QString status) {
    if (LiveRender* replay = std::exchange(replay_, nullptr)) {
        replay->disconnect(this);
        replay->deleteLater();
    }
    b_ = std::move(b);
    status_ = std::move(status);
    emit changed();
}

void Comparison::set(SharedCapture a, SharedCapture b, SideNames names) {
    begin(std::move(a), std::move(names), {});
    finish(a_ ? std::move(b) : nullptr);
    emit opened();
}

void Comparison::clear() {
    begin(nullptr, {}, {});
}

void Comparison::hold() {
    if (!session_.inspection().analysed()) return;
    begin(session_.inspection().analysed(), {},
          "This capture is held as A. Click another pixel, or edit the scene.");
    following_ = true;
    emit opened();
}

void Comparison::replay_on_other_device() {
    const SharedCapture a = session_.inspection().analysed();
    if (!a || !a->capture.pixel || !session_.shown()) return;
    WorkerCommand command = session_.render().command();
    const std::string host = std::exchange(command.remote, {}).host;
    command.device = host.empty() && a->capture.device == "cpu" ? "cuda" : "cpu";
    const QString name = shown_text(command.device).toUpper();
    begin(a, host.empty() ? SideNames{a->capture.device, command.device} : SideNames{host, "local cpu"},
          "Replaying the pixel on " + name + "…");
    replay_ = new LiveRender(command);
    replay_->setParent(this);
    connect(replay_, &LiveRender::changed, this, [this, a] {
        if (replay_->state() != RenderState::Finished || replay_->capturing()) return;
        const std::vector<Track>& tracks = a->capture.tracks;
        replay_->capture(*a->capture.pixel,
                         static_cast<int>(std::ranges::find_if(tracks, has_detail) - tracks.begin()),
                         static_cast<int>(std::ranges::count_if(tracks, has_detail)));
    });
    connect(replay_, &LiveRender::captured, this, [this](const SharedCapture& b) { finish(b); });
    const auto fail = [this, name](const Failure& failure) {
        finish(nullptr, "The pixel cannot be replayed on " + name + ": " + message_of(failure));
    };
    connect(replay_, &LiveRender::failed, this, fail);
    connect(replay_, &LiveRender::hindered, this, [this, fail] { fail(replay_->hindrance()->failure); });
    replay_->start(scene_to_replay(*session_.shown(), a->capture));
    emit opened();
}

int Comparison::await(SideNames names, QString status) {
    begin(nullptr, std::move(names), std::move(status));
    awaiting_ = true;
    emit opened();
    return beginnings_;
}

void Comparison::deliver(int turn, const std::shared_ptr<const protocol::ComparedPixel>& compared) {
    errands_.run(
        [this, turn, compared] {
            return [this, turn, compared, a = analyse(decode_capture(compared->a)),
                    b = analyse(decode_capture(compared->b))] {
                if (turn != beginnings_) return;
                awaiting_ = false;
                cause_ = compared->cause;
                a_ = a;
                finish(b);
            };
        },
        [this, turn](const Failure& failure) { give_up(turn, message_of(failure)); });
}

void Comparison::give_up(int turn, QString why) {
    if (turn == beginnings_) begin(nullptr, {}, std::move(why));
}

void Comparison::stop_awaiting() {
    if (awaiting_) clear();
}

void Comparison::open(const std::optional<std::filesystem::path>& a, const std::filesystem::path& b) {
    const SharedCapture inspected = session_.inspection().analysed();
    if (!a && !inspected) return;
    begin(nullptr, {a ? a->filename().string() : "inspected", b.filename().string()}, "Reading…");
    errands_.run(
        [this, a, b, inspected, number = beginnings_] {
            return [this, number, first = a ? analyse(load_capture(*a)) : inspected,
                    second = analyse(load_capture(b))] {
                if (number != beginnings_) return;
                a_ = first;
                finish(second);
            };
        },
        [this, number = beginnings_](const Failure& failure) {
            if (number == beginnings_) finish(nullptr, message_of(failure));
        });
    emit opened();
}

} // namespace raystack::gui
