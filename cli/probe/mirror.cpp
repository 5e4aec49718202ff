#include "probe/mirror.h"

#include "format/kernel_file.h"
#include "remote/probe_host.h"

#include <fmt/core.h>

namespace raystack::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files_sent = 20'000;
constexpr std::uintmax_t most_bytes_sent = std::uintmax_t{2} << 30;

std::vector<std::optional<fs::path>*> outputs_in(Arguments& arguments) {
    ProbeArguments& probe = arguments.probe;
    return {&arguments.output, &probe.against_output, &probe.stdout_file,
            &probe.save_image, &arguments.share.csv,  &arguments.share.obj};
}

/// One that is absolute is the server's own, such as the toolkit's.
std::vector<fs::path> local_include_folders(const ProbeArguments& probe) {
    std::vector<fs::path> folders(probe.includes.begin(), probe.includes.end());
    for (const auto* flags : {&probe.flags, &probe.cpu_flags, &probe.cuda_flags}) {
        for (auto flag = flags->begin(); flag != flags->end(); ++flag) {
            if (flag->starts_with("-I"))
                folders.emplace_back(*flag == "-I" && flag + 1 != flags->end() ? flag[1] : flag->substr(2));
        }
    }
    std::erase_if(folders, [](const fs::path& folder) { return folder.empty() || folder.is_absolute(); });
    return folders;
}

class FileList {
public:
    void add_if_file(const fs::path& path) {
        std::error_code ignored;
        if (!fs::is_regular_file(path, ignored) ||
            !files.insert(fs::absolute(path).lexically_normal()).second)
            return;
        bytes_ += fs::file_size(path);
        if (files.size() > most_files_sent || bytes_ > most_bytes_sent)
            throw InputError(
                fmt::format("at most {} files and {} GiB are sent to a server; send less, and name large "
                            "data by its path there",
                            most_files_sent, most_bytes_sent >> 30),
                path);
    }

    /// Without what is hidden in it, such as .git.
    void add_tree(const fs::path& path) {
        if (!fs::exists(path)) throw InputError("--send: there is no such file or folder", path);
        if (!fs::is_directory(path)) return add_if_file(path);
        for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied), end;
             entry != end; ++entry) {
            if (entry->path().filename().string().starts_with('.'))
                entry.disable_recursion_pending();
            else
                add_if_file(entry->path());
        }
    }

    std::set<fs::path> files;

private:
    std::uintmax_t bytes_ = 0;
};

} // namespace

std::set<fs::path> files_to_send(const Arguments& arguments) {
    const ProbeArguments& probe = arguments.probe;
    FileList list;
    for (const fs::path& source : probe.sources) {
        if (!fs::exists(source)) continue; // the build command is to make it
        const KernelFiles included = read_kernel_files(source, local_include_folders(probe));
        for (const SourceFile& file : included.sources->data.files) list.add_if_file(file.path);
    }
    for (const std::string& word : probe.command) list.add_if_file(word);
    if (probe.against_program) list.add_if_file(*probe.against_program);
    for (const std::string& path : probe.sent) list.add_tree(path);
    // What is built there must not seem to be up to date.
    if (probe.build_command && probe.sources.empty())
        list.files.erase(fs::absolute(probe.command.front()).lexically_normal());
    return list.files;
}

std::vector<std::string> files_to_fetch(Arguments arguments) {
    std::vector<std::string> files;
    for (const std::optional<fs::path>* output : outputs_in(arguments))
        if (*output) files.push_back(fs::absolute(**output));
    return files;
}

Arguments in_mirror(Arguments arguments) {
    ProbeArguments& probe = arguments.probe;
    const fs::path mirror = fs::canonical(*std::exchange(probe.mirror, {}));
    arguments.options.remote = {};

    // Relative, so that reports and captures name what the client can find.
    const auto copy_of = [&](const fs::path& path) {
        return path.is_absolute()
                   ? "." / remote::mirrored(mirror, path).lexically_relative(fs::current_path())
                   : path;
    };
    const auto prefer_copy = [&](std::string& word) {
        if (std::error_code ignored; fs::is_regular_file(copy_of(word), ignored)) word = copy_of(word);
    };
    for (fs::path& source : probe.sources) source = copy_of(source);
    for (std::string& word : probe.command) prefer_copy(word);
    if (probe.against_program) prefer_copy(*probe.against_program);
    for (std::optional<fs::path>* output : outputs_in(arguments))
        if (*output) *output = copy_of(**output);
    // A relative one was made absolute here, and so is inside already.
    for (std::optional<fs::path>* folder : {&probe.builds, &probe.live})
        if (*folder && !(*folder)->string().starts_with(mirror.string()))
            *folder = remote::mirrored(mirror, **folder);
    return arguments;
}

} // namespace raystack::cli
