#pragma once

namespace raystack::gui {

class FileCommands;

/// Lets files be dropped on the commands' window. A sky becomes the environment, a model is opened or
/// imported as the user says, a source file is offered for debugging, and anything else is opened.
void accept_file_drops(FileCommands& commands);

} // namespace raystack::gui
