#pragma once

class QWidget;

namespace raystack::gui {

class FileCommands;
class NoticeBar;

/// The offers to recover a scene, to reload the open one, and to relink its files. Notices about files are
/// withdrawn when they no longer hold.
QWidget* make_file_banners(FileCommands& commands, NoticeBar& notices);

} // namespace raystack::gui
