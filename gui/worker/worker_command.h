#pragma once

#include <filesystem>
#include <string>

namespace raystack::gui {

/// How `raystack serve` is started.
struct WorkerCommand {
    std::filesystem::path program;
    std::string device = "auto";
    int cpu_threads = 0; ///< 0 means all
};

} // namespace raystack::gui
