#pragma once

#include "analysis/timeline.h"
#include "worker/analysed_capture.h"

#include <QObject>

namespace raystack::gui {

/// A ray of an earlier capture. An edit may renumber it, so one with its origin and direction goes first.
struct FormerRay {
    int id = 0;
    Float3 origin{};
    Float3 direction{};
};

/// Where in a capture to begin. What is left out is chosen for the user.
struct Landing {
    std::optional<int> sample;
    std::optional<Site> site;        ///< the sample's first finding there, or else its first step there
    std::optional<std::size_t> step; ///< an event of the sample; it wins over `site`
    std::optional<FormerRay> ray;    ///< of the sample; if it still exists, `site` is looked for within it
};

/// The capture being looked at, and the one selection in it that every panel shares: a track, which for the
/// renderer is a sample, one of its steps, and the ray that this step is about.
class Inspection : public QObject {
    Q_OBJECT
public:
    /// Without a landing, selects the earliest finding, or else the most telling ray. Null empties the
    /// inspection.
    void show(SharedCapture capture, const Landing& landing = {});

    /// For another capture of the same pixel: keeps the selection if it still exists.
    void refresh(SharedCapture capture);

    /// The scene has changed since the capture, which stays until the next `show` or `refresh`.
    void mark_outdated();
    bool outdated() const { return outdated_; }

    /// An index that does not exist is ignored. Tracks are numbered as in `samples`.
    void select_track(int index, std::optional<std::size_t> step = {});
    /// Goes to the step that traced it.
    void select_ray(int id);
    /// An event that is no stop stands for the stop before it.
    void select_step(std::size_t step);

    const SharedCapture& analysed() const { return capture_; }
    const Capture* capture() const { return capture_ ? &capture_->capture : nullptr; }
    /// There must be a capture.
    SampleView samples() const { return capture_->samples(); }
    /// The selected event of `track`.
    std::size_t step() const { return step_; }
    int track_index() const { return track_; }
    const Track* track() const;

    /// The selected track's. It has no rays if the capture holds only that sample's summary.
    const RayTree& tree() const { return tree_; }
    const TracedRay* ray() const { return tree_.rays.empty() ? nullptr : &tree_.rays[ray_]; }

    const Timeline& timeline() const { return timeline_; }
    /// Of the selected step. Null if the track has none.
    const Stop* stop() const;
    const Site* site() const;

    /// Whether anything was selected since `show` made its own choice.
    bool chosen_by_user() const { return chosen_by_user_; }

Q_SIGNALS:
    /// Each is followed by those below it.
    void capture_changed();
    void track_changed();
    void ray_changed();
    void step_changed();

    void outdated_changed();

private:
    std::size_t telling_step() const;
    void load(SharedCapture capture, int index, std::optional<std::size_t> step);

    SharedCapture capture_;
    int track_ = 0;
    RayTree tree_;
    Timeline timeline_;
    int ray_ = 0;
    std::size_t step_ = 0;
    bool chosen_by_user_ = false;
    bool outdated_ = false;
};

} // namespace raystack::gui
