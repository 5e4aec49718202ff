#include "probe/build.h"

#include "probe/compile_error.h"
#include "probe/workspace.h"
#include "shell/lines.h"
#include "support/compilers.h"
#include "support/installation.h"
#include "support/process.h"

#include <fmt/core.h>

#include <dlfcn.h>

#include <sstream>

namespace raystack::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Asks the driver itself, since this RayStack may have been built without CUDA.
bool has_gpu() {
    static const bool found = [] {
        void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
        if (driver == nullptr) return false;
        const auto start = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
        const auto count_devices = reinterpret_cast<int (*)(int*)>(dlsym(driver, "cuDeviceGetCount"));
        int count = 0;
        return start != nullptr && count_devices != nullptr && start(0) == 0 && count_devices(&count) == 0 &&
               count > 0;
    }();
    return found;
}

void append(Words& words, const Words& more, const std::string& lead = "") {
    for (const std::string& word : more) words.push_back(lead + word);
}

Words command_for(const ProbeArguments& arguments, const BuildKind& kind, const fs::path& program) {
    const std::string include = installation() / "include";
    const std::string lib = installation() / "lib";
    Words words = compiler_for(kind.cuda);
    append(words, {"-std=c++17", "-I" + include, "-o", program});
    if (kind.cuda) {
        append(words, {kind.debug ? "-G" : "-O3", "-arch=native"});
    } else {
        append(words, kind.debug ? Words{"-O0", "-g"} : Words{"-O2"});
        append(words, {"-ffp-contract=off", "-DRAYSTACK_EMULATE", "-I" + include + "/raystack/emulate",
                       "-include", "cuda_runtime.h", "-x", "c++"});
    }
    for (const fs::path& source : arguments.sources) {
        const bool like_a_flag = source.string().starts_with('-') || source.string().starts_with('@');
        words.push_back(like_a_flag ? "." / source : source);
    }
    if (!kind.cuda)
        append(words, {"-x", "none", "-L" + lib, "-lraystack_emulate", "-Xlinker", "-rpath=" + lib});
    if (kind.disabled) append(words, {"-DRAYSTACK_DISABLE", "-DRAYSTACK_KEEP_OUTPUTS"});
    append(words, arguments.defines, "-D");
    append(words, arguments.includes, "-I");
    append(words, arguments.flags);
    append(words, kind.cuda ? arguments.cuda_flags : arguments.cpu_flags);
    return words;
}

} // namespace

bool can_build_for_cuda() {
    return find_program(compiler_for(true).front()) && has_gpu();
}

void require_tools(const BuildKind& kind) {
    if (kind.cuda && !has_gpu()) throw DeviceError("no CUDA device was found; --device cpu emulates one");
    require_compiler(kind.cuda);
    require_probe_header();
}

fs::path require_probe_header() {
    fs::path header = installation() / "include/raystack/probe.h";
    if (!fs::exists(header))
        throw DeviceError("the probe's header is missing; keep include/ and lib/ beside raystack's bin/",
                          header);
    return header;
}

void choose_card(int card) {
    const char* listed = std::getenv("CUDA_VISIBLE_DEVICES");
    std::string name = std::to_string(card);
    std::istringstream names(listed != nullptr ? listed : "");
    for (int index = 0; listed != nullptr && index <= card; ++index)
        if (!std::getline(names, name, ',')) name.clear();
    setenv("CUDA_VISIBLE_DEVICES", name.c_str(), 1);
}

void run_build_command(const ProbeArguments& arguments) {
    if (arguments.builds && fs::exists(*arguments.builds / "command-has-run")) return;
    if (arguments.relay) fmt::print(stderr, "$ {}\n", *arguments.build_command);
    const Ending ending = run_process({.command = {"/bin/sh", "-c", "exec 2>&1\n" + *arguments.build_command},
                                       .relays = arguments.relay,
                                       .should_stop = asked_to_stop});
    if (ending.interrupted) throw DeviceError("the build was interrupted");
    if (ending.exit_code == 0 && arguments.builds)
        fs::create_directories(*arguments.builds / "command-has-run");
    if (ending.exit_code == 0) return;
    if (!arguments.relay) fmt::print(stderr, "{}", excerpt_of(ending.out, 30, "  | "));
    throw InputError(ending.signal ? "the build command was ended by a signal"
                                   : fmt::format("the build command exited with code {}", *ending.exit_code));
}

fs::path build_program(const ProbeArguments& arguments, const BuildKind& kind, const fs::path& folder) {
    for (const fs::path& source : arguments.sources) {
        if (kind.cuda && source.string().find_first_of("$`") != std::string::npos)
            throw InputError("nvcc would hand the $ or ` in this name to a shell; rename the file", source);
    }
    const std::string name = fmt::format("{}-{}{}", kind.cuda ? "cuda" : "cpu",
                                         kind.debug ? "debug" : "release", kind.disabled ? "-disabled" : "");
    fs::path whole = folder / name;
    if (fs::exists(whole)) return whole;
    if (std::error_code error; !fs::create_directories(folder, error) && error)
        throw InputError("cannot make the folder: " + error.message(), folder);
    const fs::path program = folder / "program";
    if (arguments.relay) fmt::print(stderr, "Building {} ({})\n", arguments.sources.front().string(), name);
    // In the C locale its messages can be read here; with TMPDIR, a killed compiler leaves nothing behind.
    const Ending ending = run_process({command_for(arguments, kind, program),
                                       {{"LC_ALL", "C"}, {"TMPDIR", folder}},
                                       {},
                                       false,
                                       arguments.relay,
                                       asked_to_stop});
    if (ending.interrupted) throw DeviceError("the build was interrupted");
    if (ending.signal) throw DeviceError(fmt::format("the compiler was ended by signal {}", *ending.signal));
    if (ending.exit_code != 0)
        throw CompileError(ending.out + ending.err, arguments.sources.front(), !kind.cuda);
    if (!fs::exists(program))
        throw InputError("the compiler made no program; check --flag", arguments.sources.front());
    fs::rename(program, whole);
    return whole;
}

} // namespace raystack::cli
