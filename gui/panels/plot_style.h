#pragma once

#include <QColor>

#include <array>

class QCPAxis;
class QCustomPlot;

namespace raystack::gui {

/// For red, green, blue, and a fourth component.
inline constexpr std::array<QColor, 4> channel_inks = {
    {{0xf2, 0x5f, 0x5c}, {0x6c, 0xcb, 0x5f}, {0x54, 0x9b, 0xff}, {0xc8, 0xc8, 0xc8}}};

void style_axis(QCPAxis& axis);

/// The theme's colours and font, with a legend in a strip along the top.
void style_plot(QCustomPlot& plot);

} // namespace raystack::gui
