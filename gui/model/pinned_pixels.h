#pragma once

#include "files/errands.h"
#include "model/document.h"
#include "model/inspection.h"
#include "model/live_render.h"

namespace raystack::gui {

/// The document's pins, each captured again after every edit and compared with what it was before that edit.
class PinnedPixels : public QObject {
    Q_OBJECT
public:
    /// The first value that differs is looked for in this many samples.
    static constexpr int compared_samples = 64;

    struct Change {
        QString summary; ///< "base_color: 0.8 → 0.2", or that there is none
        QString detail;  ///< its place and exact values
        bool differs = false;
        Landing landing;
    };

    struct Pin {
        Pixel pixel;
        SharedCapture before;
        SharedCapture now;
        std::optional<Change> change;             ///< from one to the other
        bool outside = false;                     ///< the image, or its region
        protocol::Revision revision = 0;          ///< of `now`
        std::pair<protocol::Revision, int> asked; ///< the frame, by its samples
    };

    PinnedPixels(Document& document, LiveRender& render);

    const std::vector<Pin>& pins() const { return pins_; }
    bool has(Pixel pixel) const;
    /// Whether the pin has yet to be captured from the finished picture of the scene as it is.
    bool pending(const Pin& pin) const;

    // Each is an edit.
    void toggle(Pixel pixel);
    void clear();

Q_SIGNALS:
    void changed();

private:
    Pin* find(Pixel pixel);
    void follow_document();
    void capture_due();
    void receive(Pixel pixel, protocol::Revision revision, const SharedCapture& capture);

    Document& document_;
    LiveRender& render_;
    std::vector<Pin> pins_;
    Errands comparing_;
};

} // namespace raystack::gui
