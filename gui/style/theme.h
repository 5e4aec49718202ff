#pragma once

#include <raystack/probe/record.h>

#include <QColor>
#include <QFont>
#include <QIcon>

#include <array>

namespace raystack::gui {

namespace colors {
inline constexpr QColor gap{0x16, 0x16, 0x16};    ///< between areas, and behind the menus
inline constexpr QColor canvas{0x1e, 0x1e, 0x1e}; ///< around a picture
inline constexpr QColor space{0x3a, 0x3a, 0x3c};  ///< behind the 3D view
inline constexpr QColor base{0x26, 0x26, 0x26};   ///< behind lists and plots
inline constexpr QColor stripe{0x2a, 0x2a, 0x2a};
inline constexpr QColor panel{0x2d, 0x2d, 0x2d};
inline constexpr QColor header{0x36, 0x36, 0x36};
inline constexpr QColor control{0x4a, 0x4a, 0x4a};
inline constexpr QColor text{0xe4, 0xe4, 0xe4};
inline constexpr QColor dim{0x9e, 0x9e, 0x9e};
inline constexpr QColor faint{0x70, 0x70, 0x70};
inline constexpr QColor accent{0x47, 0x72, 0xb3};
inline constexpr QColor selection{0x2f, 0x47, 0x70};
inline constexpr QColor active{0xff, 0xa0, 0x3c};   ///< the picked pixel, the selected ray, the active node
inline constexpr QColor selected{0xe9, 0x62, 0x1c}; ///< the other selected nodes
inline constexpr QColor good{0x74, 0xd0, 0x7c};
inline constexpr QColor warning{0xf0, 0xb8, 0x4a};
inline constexpr QColor bad{0xff, 0x6f, 0x66};
inline constexpr std::array axes = {QColor(0xf5, 0x4b, 0x5e), QColor(0x8b, 0xcf, 0x2e),
                                    QColor(0x46, 0x93, 0xf5)};
} // namespace colors

QColor color_of(RayKind kind);
QColor with_alpha(QColor color, int alpha);

/// From resources/icons, by its name without ".svg".
QIcon themed_icon(const QString& name);

QFont fixed_font();
QFont bold_font();

/// Needs the QApplication, and comes before the first widget.
void apply_theme();

} // namespace raystack::gui
