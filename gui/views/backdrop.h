#pragma once

#include "files/errands.h"
#include "worker/seen.h"

#include <QImage>

class QPainter;
class QWidget;

namespace raystack::gui {

/// The picture behind the 3D view's overlays. It takes too long to draw for the UI thread, so it is drawn on
/// another, from the newest sight, and the last one stays until then.
class Backdrop {
public:
    /// `changed` is called when there is a new picture.
    Backdrop(const QWidget& view, std::function<void()> changed)
        : view_(view), changed_(std::move(changed)) {}

    void show(const Seen& seen);
    void set_grid(bool shown);
    void clear();

    /// What the picture is of.
    const std::optional<Seen>& seen() const { return seen_; }

    void paint(QPainter& painter) const;

private:
    void draw_newest();

    const QWidget& view_;
    std::function<void()> changed_;
    bool with_grid_ = true;
    std::optional<Seen> newest_;
    bool outdated_ = false; ///< no drawing of `newest_` has been started
    bool drawing_ = false;
    int clearings_ = 0;
    std::optional<Seen> seen_;
    QImage picture_;
    Errands errands_;
};

} // namespace raystack::gui
