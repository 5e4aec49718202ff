#pragma once

#include "gui/files/desk.h"
#include "look/source_view.h"

namespace raystack::test {

/// Every pixel is `gain` times the `tint` of tint.h. Its `trouble` is 1 to hang and 2 to crash.
constexpr std::string_view flat_kernel = R"(#include <raystack/kernel.h>
#include "tint.h"
RS_PARAMETER(float, gain, 1, 0, 10, "<b>How bright</b>");
RS_PARAMETER(int, trouble, 0, 0, 2, "What goes wrong");
RS_DEVICE raystack::Color integrate(raystack::Context&, raystack::Ray) {
    const float shade = gain * tint;
    RS_WATCH(shade);
    for (volatile int turn = 0; trouble == 1;) turn = turn | 1;
    volatile int* volatile nowhere = nullptr;
    if (trouble == 2) *nowhere = 1;
    return {shade, shade, shade};
}
)";

/// The window, with `flat_kernel` on disk and a script for a text editor.
class KernelDesk : public Desk {
protected:
    KernelDesk();
    ~KernelDesk() override;

    /// As editors do, by renaming.
    void save_tint(std::string_view value);
    /// Until a finished render has that value.
    void wait_for_shade(float shade);
    float shade() { return frame().image->at(on_ball.x, on_ball.y).x; }

    /// Clicks the field, types, and presses Enter.
    void enter_value(const QString& id, const QString& text);
    void double_click(QWidget& widget, QPoint position);
    /// Waits for the text editor to be started, and gives its arguments, one to a line.
    std::string edited();

    const gui::BuildState& build() { return session.render().build(); }
    gui::SourceView& source() { return find<gui::SourceView>(); }

    std::filesystem::path kernel;
    int builds = 0;
};

} // namespace raystack::test
