#include "model/inspection.h"

#include "model/ray_path.h"

namespace raystack::gui {

void Inspection::show(SharedCapture capture, [[maybe_unused]] const Landing& landing) {
    chosen_by_user_ = false;
    const int index = capture ? capture->telling_track : 0;
    load(std::move(capture), index, {});
}

void Inspection::refresh(SharedCapture capture) {
    if (!capture_ || track_ >= std::ssize(capture->capture.tracks)) {
        show(std::move(capture));
    } else {
        load(std::move(capture), track_, ray() != nullptr ? std::optional(ray_) : std::nullopt);
    }
}

void Inspection::select_track(int index) {
    if (!capture_ || index == track_ || index < 0 || index >= std::ssize(capture()->tracks)) return;
    chosen_by_user_ = true;
    load(capture_, index, {});
}

void Inspection::select_ray(int id) {
    if (id == ray_ || id < 0 || id >= std::ssize(tree_.rays)) return;
    chosen_by_user_ = true;
    ray_ = id;
    emit ray_changed();
}

const Track* Inspection::track() const {
    return capture_ && track_ < std::ssize(capture()->tracks) ? &capture()->tracks[track_] : nullptr;
}

void Inspection::load(SharedCapture capture, int index, std::optional<int> ray) {
    const bool is_new = capture != capture_;
    capture_ = std::move(capture);
    track_ = index;
    tree_ = track() != nullptr ? build_ray_tree(capture_->capture, *track()) : RayTree{};
    if (ray && *ray < std::ssize(tree_.rays)) {
        ray_ = *ray;
    } else {
        ray_ = tree_.rays.empty() ? 0 : telling_ray(tree_);
    }
    if (is_new) emit capture_changed();
    emit track_changed();
    emit ray_changed();
}

} // namespace raystack::gui
