// What the user asks of kernels, with the dialogs that go with it. Each returns at once.
#pragma once

#include <QString>

#include <filesystem>
#include <functional>
#include <string_view>

class QWidget;

namespace raystack::gui {

class FileCommands;
class Session;

void ask_for_kernel(Session& session, QWidget& window);

/// Copies that template to a file which the user names, uses it, and opens it in their text editor.
void ask_for_new_kernel(FileCommands& commands, std::string_view name);

/// Uses the file as the integrator if it is a kernel, in the bundled hall if no scene is open.
void use_if_kernel(Session& session, const std::filesystem::path& file,
                   const std::function<void()>& otherwise);

/// Opens the kernel in the text editor, at its first error if it has one.
void edit_kernel(Session& session);
/// Empty if it can be.
QString why_kernel_cannot_be_edited(Session& session);

void ask_for_editor_command(Session& session, QWidget& window);

} // namespace raystack::gui
