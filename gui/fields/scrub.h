#pragma once

#include "scene/declaration.h"

#include <Qt>

namespace raystack::gui {

/// Turns a sideways drag into a number within the declared range.
class Scrub {
public:
    Scrub(const Declaration& declared, double start);

    /// Shift moves a tenth as far, and Ctrl snaps to whole steps.
    double move(double pixels, Qt::KeyboardModifiers modifiers);

private:
    Range range_;
    bool whole_;
    double step_;
    double position_; ///< before rounding
};

} // namespace raystack::gui
