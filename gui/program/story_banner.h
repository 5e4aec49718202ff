#pragma once

class QWidget;

namespace raystack::gui {

class Session;

/// Tells what is wrong with the example that is being debugged, and offers to run it mended.
QWidget* make_story_banner(Session& session);

} // namespace raystack::gui
