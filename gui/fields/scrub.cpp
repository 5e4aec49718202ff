#include "fields/scrub.h"

#include <algorithm>
#include <cmath>

namespace raystack::gui {

Scrub::Scrub(const Declaration& declared, double start)
    : range_(declared.range), whole_(declared.type == ValueType::Integer), step_(declared.step),
      position_(start) {
    const bool magnitude = range_.low == 0 && std::isinf(range_.high); // an intensity may be 1 or 10,000
    if (magnitude && start >= 2) step_ = std::max(step_, std::pow(10.0, std::floor(std::log10(start / 2))));
}

double Scrub::move(double pixels, Qt::KeyboardModifiers modifiers) {
    const double per_pixel = step_ / (modifiers.testFlag(Qt::ShiftModifier) ? 100 : 10);
    double grain = modifiers.testFlag(Qt::ControlModifier) ? 10 * per_pixel : per_pixel;
    if (whole_) grain = std::max(1.0, std::round(grain));
    const double margin = range_.exclusive ? per_pixel : 0;
    const auto within = [&](double number) {
        return std::clamp(number, range_.low + margin, range_.high - margin);
    };
    position_ = within(position_ + pixels * per_pixel);
    return within(std::round(position_ / grain) * grain) + 0.0; // never -0
}

} // namespace raystack::gui
