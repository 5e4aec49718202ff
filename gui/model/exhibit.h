#pragma once

#include "files/errands.h"
#include "model/launch_grid.h"
#include "worker/analysed_capture.h"
#include "worker/picture.h"

namespace raystack::gui {

/// The picture that comes with a capture, in place of a render: a saved frame, an image that a program
/// published, or the grid of one of its kernels.
class Exhibit : public QObject {
    Q_OBJECT
public:
    struct View {
        QString name;
        std::size_t image = 0;          ///< among a program's
        std::optional<LaunchGrid> grid; ///< in place of an image
    };

    /// The chosen view and its mark stay, if this capture has a view of that name. Null empties it.
    void show(SharedCapture capture);
    const SharedCapture& capture() const { return capture_; }

    const std::vector<View>& views() const { return views_; }
    int chosen() const { return chosen_; }
    void choose(int view);

    /// Null if the chosen view is not one.
    const LaunchGrid* grid() const;
    const PublishedImage* published() const;

    /// The view of that kernel's grid, or the chosen or first image's.
    std::optional<int> view_of_kernel(const std::string& kernel) const;
    std::optional<int> view_of_image() const;

    /// A program's own coordinates for a pixel of the published image, and the reverse. They differ if its
    /// rows run upwards and it has no RS_PIXEL.
    Pixel across_flip(Pixel pixel) const;

    /// It is made off the UI thread, so it follows a little after `show` and `choose`.
    const std::optional<Picture>& picture() const { return picture_; }
    void when_ready(const std::function<void()>& next) { errands_.after(next); }

    const std::optional<Pixel>& marked() const { return marked_; }
    void mark(std::optional<Pixel> pixel);

    /// Turns to the view that has the capture's pixel or thread, and marks it.
    void mark_subject_of(const Capture& capture);

Q_SIGNALS:
    void views_changed();
    void picture_changed();
    void moved();

private:
    void make_picture();

    SharedCapture capture_;
    std::vector<View> views_;
    int chosen_ = 0;
    std::optional<Picture> picture_;
    std::optional<Pixel> marked_;
    int era_ = 0; ///< of the choice of view, so that a picture of an earlier one is dropped
    Errands errands_;
};

} // namespace raystack::gui
