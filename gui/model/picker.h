#pragma once

#include "model/inspection.h"
#include "model/live_render.h"

#include <QObject>

namespace raystack::gui {

/// The picked pixel. It keeps the inspection in step with the render: it captures the pixel when it is
/// picked, when the render ends, and when a sample is selected whose rays have not been fetched.
class Picker : public QObject {
    Q_OBJECT
public:
    /// A capture brings the rays of this many samples at most.
    static constexpr int detail_samples = 256;
    /// From another machine, so that they are some tens of kilobytes.
    static constexpr int remote_detail_samples = 8;
    /// And `fetch` those of this many.
    static constexpr int fetched_samples = 2048;

    Picker(LiveRender& render, Inspection& inspection);

    const std::optional<Pixel>& pixel() const { return pixel_; }

    /// Captures it from the picture on screen, or from the first one of a render that has none yet.
    void pick(Pixel pixel, const Landing& landing = {});
    void clear();

    /// The scene has changed, so the capture no longer describes it.
    void invalidate();

    /// Whether the inspection's capture is of the picture on screen, so that more of it can be had.
    bool can_fetch() const;

    /// Asks for the rays of samples from `first` on, which come with `fetched` and leave the inspection
    /// alone. Any other capture goes first: this one is then dropped, and can be asked for again on
    /// `settled`.
    void fetch(int first);

Q_SIGNALS:
    void moved();

    /// The inspection holds all that was asked for.
    void settled();

    void fetched(const raystack::gui::SharedCapture& capture);

private:
    /// What the next capture does to the selection.
    enum class Selection {
        Keep,
        Choose,
        ChooseForNow ///< from a render's first few samples, so the choice is made again at its end
    };

    /// Which frame and samples a capture was asked for.
    struct Request {
        protocol::Revision revision = 0;
        int samples = 0;
        int first_detail = 0;
    };

    void follow_render();
    void fetch_detail();
    int detail_count() const {
        return render_.command().is_remote() ? remote_detail_samples : detail_samples;
    }
    int wanted_detail() const;
    void request();
    void receive(const SharedCapture& capture);

    LiveRender& render_;
    Inspection& inspection_;
    std::optional<Pixel> pixel_;
    std::optional<Request> requested_;
    Landing landing_;
    bool fetching_ = false; ///< the capture under way is for `fetch`
    Selection next_ = Selection::Choose;
    bool provisional_ = false; ///< the selection is made again when the render ends
};

} // namespace raystack::gui
