#pragma once

#include "probe/request.h"

#include <filesystem>

namespace raystack::cli {

/// The flags of `raystack probe` that no other command has.
struct ProbeArguments {
    std::vector<std::filesystem::path> sources;
    std::vector<std::string> command; ///< what follows "--": with sources, only the arguments

    Request request;
    bool first_finding = false;
    std::optional<Site> first_failing; ///< a line, and perhaps the end of its file's path

    std::vector<std::string> defines, includes, flags, cpu_flags, cuda_flags;
    bool debug = false;
    std::optional<std::string> build_command; ///< for a shell
    std::vector<std::string> environment;     ///< each NAME=VALUE

    double time_limit = 60; ///< seconds, for each run
    std::optional<std::filesystem::path> stdout_file, image, save_image;

    std::optional<std::string> against; ///< "cpu", "cuda", "debug" or "disabled"
    std::optional<std::string> against_program;
    std::optional<std::filesystem::path> against_output;

    std::vector<std::string> sent;               ///< files and folders, with --remote
    std::optional<std::filesystem::path> mirror; ///< on that server: where the client's files are

    // For a front end, such as the editor.
    std::optional<std::filesystem::path> builds; ///< where builds are kept, and found again
    std::optional<std::filesystem::path> live;   ///< the program's RAYSTACK_LIVE
    bool relay = false; ///< pass on what the compiler and the program print, and make no report
};

} // namespace raystack::cli
