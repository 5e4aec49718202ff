#pragma once

namespace raystack::gui {

/// All that the editor does when ssh starts it as its SSH_ASKPASS: shows the prompt, and prints the answer.
/// Says whether the user gave one.
bool ask_for_ssh(const char* prompt);

} // namespace raystack::gui
