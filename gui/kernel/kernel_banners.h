#pragma once

class QWidget;

namespace raystack::gui {

class Session;

/// Says why the picture is not the kernel's: it has no file, has not been agreed to, did not compile or was
/// stopped. The buttons use the window's actions and docks.
QWidget* make_kernel_banners(Session& session, QWidget& window);

} // namespace raystack::gui
