#pragma once

#include <QStringList>

#include <filesystem>

namespace raystack::gui {

/// What a run is compared with.
enum class Rival { None, DebugBuild, CpuBuild, WithoutProbe, HostCode };

/// How a user's program is built and run. Words are split at spaces, and double quotes join them.
struct ProgramSpec {
    std::filesystem::path target; ///< an executable or a source file; absolute
    QString arguments;
    std::filesystem::path folder; ///< to run in
    QString environment;          ///< a NAME=VALUE on each line
    QString build;                ///< for a shell, which runs it first
    QString flags;                ///< the compiler's, for a source file
    bool shapes = false;          ///< repeat launches in other shapes
    bool sends_folder = false;    ///< to a server, as it does anyway with a build command

    // An example's own.
    QStringList probe_flags;
    Rival rival = Rival::None; ///< compared with after the first run
    QString story;

    bool is_source() const;
    QStringList assignments() const;

    /// The arguments of `raystack`, with `flags` among them, for running it in `folder`.
    QStringList command(const QStringList& more_flags) const;

    /// Those that have a server do what is otherwise done here: the build, and the environment.
    QStringList flags_for_server() const;

    /// What is wrong with it, or nothing.
    QString objection() const;
};

} // namespace raystack::gui
