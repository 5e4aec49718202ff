#pragma once

#include "analysis/ray_tree.h"
#include "worker/analysed_capture.h"

#include <QObject>

namespace raystack::gui {

/// Where in a capture to begin. What is left out is chosen for the user.
struct Landing {
    std::optional<int> sample;
    std::optional<Site> site;        ///< the sample's first finding there, or else its first step there
    std::optional<std::size_t> step; ///< an event of the sample; it wins over `site`
};

/// The capture being looked at, and the one selection in it that every panel shares: a track, which for the
/// renderer is a sample, and one of its rays.
class Inspection : public QObject {
    Q_OBJECT
public:
    /// Selects the capture's most telling sample and ray. Null empties the inspection.
    void show(SharedCapture capture, const Landing& landing = {});

    /// For another capture of the same pixel: keeps the selection if it still exists.
    void refresh(SharedCapture capture);

    /// An index that does not exist is ignored.
    void select_track(int index);
    void select_ray(int id);

    const SharedCapture& analysed() const { return capture_; }
    const Capture* capture() const { return capture_ ? &capture_->capture : nullptr; }
    /// The selected event of `track`.
    std::size_t step() const { return step_; }
    int track_index() const { return track_; }
    const Track* track() const;

    /// The selected track's. It has no rays if the capture holds only that sample's summary.
    const RayTree& tree() const { return tree_; }
    const TracedRay* ray() const { return tree_.rays.empty() ? nullptr : &tree_.rays[ray_]; }

    /// Whether anything was selected since `show` made its own choice.
    bool chosen_by_user() const { return chosen_by_user_; }

Q_SIGNALS:
    /// Each is followed by those below it.
    void capture_changed();
    void track_changed();
    void ray_changed();
    void step_changed();

private:
    void load(SharedCapture capture, int index, std::optional<int> ray);

    SharedCapture capture_;
    int track_ = 0;
    RayTree tree_;
    int ray_ = 0;
    std::size_t step_ = 0;
    bool chosen_by_user_ = false;
};

} // namespace raystack::gui
