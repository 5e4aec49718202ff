#include "model/exhibit.h"

#include "format/packed_scene.h"
#include "report/program_report.h"
#include "style/text.h"

#include <algorithm>
#include <utility>

namespace raystack::gui {
namespace {

std::vector<Exhibit::View> views_of(const Capture& capture) {
    if (capture.image) return {{"Image"}};
    std::vector<Exhibit::View> views;
    if (!capture.program) return views;
    for (const PublishedImage& image : capture.program->images)
        views.push_back({"Image " + shown_text(image.name), views.size()});
    std::map<std::string, int> uses;
    for (const KernelSummary& kernel : kernels_of(capture)) {
        const Site& site = kernel.shape.site;
        const QString place = uses[site.name]++ > 0 ? " at " + shown_place(site) : "";
        views.push_back({"Threads of " + shown_text(site.name) + place, 0, LaunchGrid(kernel.shape)});
    }
    return views;
}

/// Blocks in a chequer, and red where a thread has a finding.
Image image_of_grid(const LaunchGrid& grid, const Capture& capture) {
    constexpr Color no_thread{0.013F, 0.013F, 0.013F}, with_finding{0.62F, 0.075F, 0.06F};
    constexpr std::array<Color, 2> plain{{{0.05F, 0.075F, 0.13F}, {0.075F, 0.11F, 0.19F}}};
    const QSize size = grid.size(), block = grid.block_size();
    Image image{size.width(), size.height()};
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x)
            image.pixels.push_back(grid.place_at({x, y}) ? plain[(x / block.width() + y / block.height()) % 2]
                                                         : no_thread);
    }
    for (const std::vector<Track>* tracks : {&capture.tracks, &capture.program->others}) {
        for (const Track& track : *tracks) {
            const std::optional<Pixel> pixel = grid.pixel_of({track.thread.block, track.thread.thread});
            if (pixel && capture.launches[track.thread.launch] == grid.shape() &&
                std::ranges::count(track.events, EventKind::Finding, &Event::kind) > 0)
                image.pixels[std::size_t{1} * pixel->y * size.width() + pixel->x] = with_finding;
        }
    }
    return image;
}

Picture picture_of(const Capture& capture, const Exhibit::View& view) {
    Settings settings{.tone_map = ToneMap::None};
    protocol::Frame frame{.samples = 1, .finished = true};
    Image image;
    if (view.grid) {
        image = image_of_grid(*view.grid, capture);
    } else if (const std::optional<SavedImage>& saved = capture.image) {
        image = to_image(saved->width, saved->height, saved->pixels);
        settings.exposure = saved->exposure;
        settings.tone_map = tone_map_of(*saved);
        frame.samples = saved->samples;
    } else {
        const PublishedImage& published = capture.program->images[view.image];
        image = to_image(published.width, published.height, published.pixels);
    }
    frame.full_width = image.width;
    frame.full_height = image.height;
    frame.image = std::make_shared<const Image>(std::move(image));
    return develop(frame, settings);
}

} // namespace

void Exhibit::show(SharedCapture capture) {
    if (!capture && !capture_) return;
    const QString name = views_.empty() ? QString() : views_[chosen_].name;
    capture_ = std::move(capture);
    views_ = capture_ ? views_of(capture_->capture) : std::vector<View>();
    const auto kept = std::ranges::find(views_, name, &View::name);
    chosen_ = kept != views_.end() ? static_cast<int>(kept - views_.begin()) : 0;
    if (kept == views_.end()) {
        ++era_;
        picture_.reset();
        mark({});
        emit picture_changed();
    }
    emit views_changed();
    make_picture();
}

void Exhibit::choose(int view) {
    if (view == chosen_ || view < 0 || view >= std::ssize(views_)) return;
    const bool between_images = grid() == nullptr && !views_[view].grid;
    chosen_ = view;
    ++era_;
    if (!between_images) {
        picture_.reset();
        mark({});
        emit picture_changed();
    }
    emit views_changed();
    make_picture();
}

const LaunchGrid* Exhibit::grid() const {
    return !views_.empty() && views_[chosen_].grid ? &*views_[chosen_].grid : nullptr;
}

const PublishedImage* Exhibit::published() const {
    if (views_.empty() || grid() != nullptr || capture_->capture.image) return nullptr;
    return &capture_->capture.program->images[views_[chosen_].image];
}

std::optional<int> Exhibit::view_of_kernel(const std::string& kernel) const {
    const auto found = std::ranges::find_if(
        views_, [&](const View& view) { return view.grid && view.grid->shape().site.name == kernel; });
    return found != views_.end() ? std::optional(static_cast<int>(found - views_.begin())) : std::nullopt;
}

std::optional<int> Exhibit::view_of_image() const {
    if (views_.empty() || views_.front().grid) return {};
    return grid() == nullptr ? chosen_ : 0;
}

Pixel Exhibit::across_flip(Pixel pixel) const {
    const PublishedImage* image = published();
    if (image != nullptr && image->bottom_first && !capture_->capture.program->names_pixels)
        pixel.y = image->height - 1 - pixel.y;
    return pixel;
}

void Exhibit::mark(std::optional<Pixel> pixel) {
    if (std::exchange(marked_, pixel) != pixel) emit moved();
}

void Exhibit::mark_subject_of(const Capture& capture) {
    const std::optional<int> image = view_of_image();
    if (capture.pixel && image) {
        choose(*image);
        return mark(across_flip(*capture.pixel));
    }
    for (const Track& track : capture.tracks) {
        const std::optional<int> view = view_of_kernel(capture.launches[track.thread.launch].site.name);
        if (!view) continue;
        const bool in_image = image && track.pixel;
        choose(in_image ? *image : *view);
        return mark(in_image ? across_flip(*track.pixel)
                             : grid()->pixel_of({track.thread.block, track.thread.thread}));
    }
}

void Exhibit::make_picture() {
    if (views_.empty()) return;
    errands_.run([this, era = era_, capture = capture_, view = views_[chosen_]] {
        return [this, era, picture = picture_of(capture->capture, view)] {
            if (era != era_) return;
            picture_ = picture;
            emit picture_changed();
        };
    });
}

} // namespace raystack::gui
