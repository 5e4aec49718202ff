#pragma once

class QWidget;

namespace raystack::gui {

class BackgroundRender;

/// For the status bar, while that renders: the file, the samples so far, and Cancel.
QWidget* make_background_strip(BackgroundRender& render);

} // namespace raystack::gui
