#pragma once

#include "remote/address.h"

#include <QProcessEnvironment>

#include <filesystem>

namespace raystack::gui {

/// How `raystack serve` is started.
struct WorkerCommand {
    std::filesystem::path program;
    std::string device = "auto";
    int cpu_threads = 0; ///< 0 means all
    remote::Address remote;

    bool is_remote() const { return !remote.host.empty(); }

    /// The flags that choose the machine and the device.
    QStringList flags() const;
    /// This process's, with the editor as the program that ssh asks for passwords through.
    QProcessEnvironment environment() const;
};

/// Set for a `raystack-editor` that ssh starts to ask the user something.
constexpr const char* asking_variable = "RAYSTACK_ASKS_FOR_SSH";

} // namespace raystack::gui
