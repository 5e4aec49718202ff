#pragma once

class QWidget;

namespace raystack::gui {

class Session;

/// When a program or a capture without a scene is opened, brings forward the docks that explain its finding.
/// After that they stay as the user leaves them.
void arrange_first_looks(Session& session, QWidget& window);

} // namespace raystack::gui
