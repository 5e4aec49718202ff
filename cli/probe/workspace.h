#pragma once

#include <filesystem>

namespace raystack::cli {

/// A temporary folder. While it exists, Ctrl+C and the like only raise a flag, so that it is always removed.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Whether that flag is raised.
bool asked_to_stop();

} // namespace raystack::cli
