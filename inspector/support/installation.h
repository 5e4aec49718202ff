#pragma once

#include <filesystem>

namespace raystack {

inline std::filesystem::path own_program() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

/// The folder that holds this program's bin/, include/ and lib/.
inline std::filesystem::path installation() {
    return own_program().parent_path().parent_path();
}

} // namespace raystack
