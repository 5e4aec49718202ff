// Where tests find their inputs and put their outputs.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string_view>

namespace raystack::test {

/// A path below the checkout's root, which the variable RAYSTACK_SOURCE_DIR overrides.
std::filesystem::path source_path(std::string_view relative);

/// A path below the folder of public models and skies: RAYSTACK_TEST_DATA, or ../shared/data.
std::filesystem::path public_path(std::string_view relative);

/// An empty folder that lives as long as this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

    /// Writes a file, and the folders that lead to it.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

} // namespace raystack::test

#define SKIP_WITHOUT(path)                                                                                   \
    if (!std::filesystem::exists(path)) GTEST_SKIP() << (path) << " is absent"
