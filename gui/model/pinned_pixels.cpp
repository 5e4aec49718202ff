#include "model/pinned_pixels.h"

#include "report/difference_report.h"
#include "scene/region.h"
#include "style/text.h"

#include <algorithm>
#include <utility>

namespace raystack::gui {
namespace {

Capture first_samples_of(const Capture& capture, std::size_t count) {
    return {.pixel = capture.pixel,
            .launches = capture.launches,
            .sites = capture.sites,
            .tracks = {capture.tracks.begin(), capture.tracks.begin() + static_cast<std::ptrdiff_t>(count)}};
}

PinnedPixels::Change change_between(const Capture& before, const Capture& now) {
    const std::size_t count =
        std::min({before.tracks.size(), now.tracks.size(), std::size_t{PinnedPixels::compared_samples}});
    const CaptureDifference difference =
        compare_captures(first_samples_of(before, count), first_samples_of(now, count));
    const auto where = [](const DiffContext& context, const Site& site) {
        return QString("Sample %1, ").arg(context.sample.value_or(0)) + shown_place(site);
    };
    // Between two versions of a kernel, a watch that only one has is no news.
    const auto is_watch = [](const std::optional<Step>& step) {
        return step && step->kind == EventKind::Value;
    };
    const bool rewatched = difference.branch && before.sources != now.sources &&
                           (is_watch(difference.branch->a) || is_watch(difference.branch->b));
    if (const auto& first = difference.first; first && (!difference.branch_is_earlier || rewatched)) {
        const QString name = shown_text(first->a.site.name);
        return {name + ": " + shown_text(to_short_text(first->a) + " → " + to_short_text(first->b)),
                where(*first, first->step.site) + ": " + name + "\nwas " + shown_text(to_text(first->a)) +
                    "\nnow " + shown_text(to_text(first->b)),
                true,
                {first->sample, first->b.site}};
    }
    if (const std::optional<Branch>& branch = difference.branch) {
        const Site site = branch->b ? branch->b->site : branch->after ? branch->after->site : Site{};
        const QString summary = shown_text(describe_step(branch->a) + " → " + describe_step(branch->b));
        return {summary, where(*branch, site) + "\n" + summary, true, {branch->sample, site}};
    }
    const bool same_mean = before.tracks.size() != now.tracks.size() || before.value == now.value;
    return {same_mean ? "no change" : "in a later sample",
            "Every value is as it was in the first " + counted(count, "sample"), !same_mean};
}

} // namespace

PinnedPixels::PinnedPixels(Document& document, LiveRender& render) : document_(document), render_(render) {
    connect(&document, &Document::replaced, this, [this] {
        pins_.clear();
        follow_document();
    });
    connect(&document, &Document::edited, this, [this](const SceneDelta& delta) {
        if (delta.pins) follow_document();
    });
    // Queued, so that the session has restarted the render, and the picked pixel goes first.
    connect(this, &PinnedPixels::changed, this, &PinnedPixels::capture_due, Qt::QueuedConnection);
    connect(&document, &Document::standing_changed, this, &PinnedPixels::capture_due, Qt::QueuedConnection);
    connect(&render, &LiveRender::changed, this, [this] {
        if (!pins_.empty()) emit changed();
    });
}

bool PinnedPixels::has(Pixel pixel) const {
    return std::ranges::count(pins_, pixel, &Pin::pixel) > 0;
}

bool PinnedPixels::pending(const Pin& pin) const {
    if (pin.outside) return false;
    return !pin.now || pin.revision != render_.revision() || render_.state() == RenderState::Running ||
           (render_.can_capture() &&
            std::ssize(pin.now->capture.tracks) != render_.picture()->frame.samples) ||
           (pin.before && !pin.change);
}

void PinnedPixels::toggle(Pixel pixel) {
    const QString label = QString(has(pixel) ? "Unpin %1, %2" : "Pin %1, %2").arg(pixel.x).arg(pixel.y);
    document_.edit(label, [&](Scene& scene) {
        if (std::erase(scene.pins, std::array{pixel.x, pixel.y}) == 0)
            scene.pins.push_back({pixel.x, pixel.y});
    });
}

void PinnedPixels::clear() {
    document_.edit("Unpin all", [](Scene& scene) { scene.pins.clear(); });
}

PinnedPixels::Pin* PinnedPixels::find(Pixel pixel) {
    const auto found = std::ranges::find(pins_, pixel, &Pin::pixel);
    return found != pins_.end() ? &*found : nullptr;
}

void PinnedPixels::follow_document() {
    std::vector<Pin> pins;
    for (const auto& [x, y] : document_.scene() ? document_.scene()->pins : Pins()) {
        const Pixel pixel{x, y};
        if (std::ranges::count(pins, pixel, &Pin::pixel) == 0)
            pins.push_back(has(pixel) ? *find(pixel) : Pin{pixel});
    }
    pins_ = std::move(pins);
    emit changed();
}

/// From a render's first whole frame, and again from its last. Not during a drag, which is one edit.
void PinnedPixels::capture_due() {
    if (!render_.can_capture() || !document_.scene() || document_.previewing()) return;
    const protocol::Frame& frame = render_.picture()->frame;
    const Rect region = region_of(document_.scene()->settings);
    const std::pair due(frame.revision, frame.samples);
    bool asked = false;
    for (Pin& pin : pins_) {
        if (pin.asked == due || (pin.asked.first == due.first && render_.state() == RenderState::Running))
            continue;
        pin.asked = due;
        asked = true;
        pin.outside =
            !QRect(region.x, region.y, region.width, region.height).contains(pin.pixel.x, pin.pixel.y);
        if (pin.outside) continue;
        render_.replay(pin.pixel, 0, std::min(compared_samples, frame.samples),
                       [this, pixel = pin.pixel, due](const SharedCapture& capture) {
                           receive(pixel, due.first, capture);
                       });
    }
    if (asked) emit changed();
}

void PinnedPixels::receive(Pixel pixel, protocol::Revision revision, const SharedCapture& capture) {
    Pin* pin = find(pixel);
    if (pin == nullptr || !capture) return;
    if (std::exchange(pin->revision, revision) != revision) {
        pin->before = pin->now;
        pin->change.reset();
    }
    pin->now = capture;
    emit changed();
    if (!pin->before) return;
    comparing_.run([this, pixel, before = pin->before, capture] {
        return [this, pixel, capture, change = change_between(before->capture, capture->capture)] {
            if (Pin* same = find(pixel); same != nullptr && same->now == capture) same->change = change;
            emit changed();
        };
    });
}

} // namespace raystack::gui
