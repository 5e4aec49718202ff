#include "commands/commands.h"

#include "cluster/post.h"
#include "jit/compiler.h"
#include "probe/build.h"
#include "remote/login.h"
#include "report/table.h"
#include "report/text_report.h"
#include "shell/lines.h"
#include "shell/output.h"
#include "support/cache.h"
#include "support/compilers.h"
#include "support/file.h"
#include "support/installation.h"
#include "support/process.h"
#include "support/version.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {
namespace {

struct Check {
    std::string name;
    std::string needed_for;
    /// What was found. Throws an Error that says what to do about a gap.
    std::function<std::string()> look;
};

std::string cuda_number(int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string check_driver() {
    const auto [driver, runtime] = cuda_versions();
    if (runtime == 0)
        throw Error(
            "this RayStack was built without CUDA; install the CUDA Toolkit 12 or later and build again");
    if (driver == 0)
        throw Error(
            "no NVIDIA driver is installed; install one if this machine has such a card, or use another "
            "machine's with --remote");
    if (driver / 1000 < runtime / 1000)
        throw Error(
            fmt::format("the driver runs CUDA {}, and this RayStack needs {}; update the driver, or build "
                        "with an older toolkit",
                        cuda_number(driver), cuda_number(runtime)));
    return fmt::format("for CUDA {}; RayStack was built with {}", cuda_number(driver), cuda_number(runtime));
}

std::string check_card(int index, const Card& card) {
    if (card.major * 10 + card.minor < 75) throw Error(card.name + " is older than Turing; use --device cpu");
    open_device(DeviceChoice::Cuda, 0, index);
    return fmt::format("{}, sm_{}{}, {:.0f} GiB", card.name, card.major, card.minor,
                       static_cast<double>(card.bytes) / (1 << 30));
}

/// The line of its output that holds the word, or the first.
std::string version_of(std::vector<std::string> command, const char* flag, std::string_view word = {}) {
    command.emplace_back(flag);
    const Ending ending = run_process({.command = command, .time_limit = 20});
    const std::string printed = ending.out + ending.err;
    for (const std::string_view line : lines_of(printed))
        if (ending.exit_code == 0 && line.find(word) != std::string_view::npos) return std::string(line);
    throw Error(fmt::format("`{}` fails; install it again", fmt::join(command, " ")));
}

std::string check_compiler(bool cuda) {
    require_compiler(cuda);
    return version_of(compiler_for(cuda), "--version", cuda ? "release" : "");
}

std::string check_login(const SceneOptions& options) {
    const remote::Login login(options.remote, {options.device});
    const protocol::Hello& hello = login.hello();
    if (!hello.warnings.empty()) throw Error(hello.warnings.front());
    if (!hello.why_not_cuda.empty())
        throw Error(fmt::format("it works, but only its CPU ({}): {}; run `raystack doctor` there",
                                hello.device_name, hello.why_not_cuda));
    return fmt::format("RayStack {}, {}", hello.version, hello.device_name);
}

std::vector<Check> checks_for(const SceneOptions& options) {
    std::vector<Check> checks{{"cpu", "rendering", [] { return open_device(DeviceChoice::Cpu)->name(); }},
                              {"driver", "rendering on a GPU", check_driver}};
    for (int index = 0; const Card& card : cuda_cards()) {
        checks.push_back({fmt::format("cuda:{}", index), "rendering on this GPU",
                          [=] { return check_card(index, card); }});
        ++index;
    }
    if (checks.back().name == "driver" && cuda_versions().driver != 0)
        checks.push_back(
            {"cuda", "rendering on a GPU", []() -> std::string {
                 throw Error(
                     "the driver shows no card; see what nvidia-smi says, and check CUDA_VISIBLE_DEVICES");
             }});
    checks.insert(
        checks.end(),
        {{"c++", "your own kernels and programs on the CPU", [] { return check_compiler(false); }},
         {"nvrtc", "your own kernels on a GPU",
          [] {
              const std::string identity = nvrtc_compiler({})->identity();
              return identity.substr(0, identity.find(" -"));
          }},
         {"nvcc", "your own programs on a GPU", [] { return check_compiler(true); }},
         {"headers", "your own programs", [] { return require_probe_header().parent_path().string(); }},
         {"cache", "your own kernels; RAYSTACK_CACHE names another folder",
          [] {
              require_writable(cache_folder("kernels") / "trial");
              return cache_folder("kernels").parent_path().string();
          }},
         {"ssh", "--remote",
          [] {
              if (!find_program("ssh")) throw Error("ssh was not found; install openssh-client");
              return version_of({"ssh"}, "-V");
          }},
         {"mpi", "a cluster", [] {
              cluster::load_mpi();
              return std::string("the plug-in loads");
          }}});
    if (!options.remote.host.empty())
        checks.push_back(
            {"remote", "working on " + options.remote.host, [&options] { return check_login(options); }});
    return checks;
}

} // namespace

ExitCode run_doctor(const Arguments& arguments) {
    Json list = Json::array();
    std::vector<TableRow> rows;
    for (const auto& [name, needed_for, look] : checks_for(arguments.options)) {
        bool ok = true;
        std::string detail;
        try {
            detail = look();
        } catch (const std::exception& gap) {
            ok = false;
            detail = gap.what();
        }
        list.push_back({{"name", name}, {"ok", ok}, {"detail", detail}, {"needed_for", needed_for}});
        rows.push_back({name, ok ? "ok" : "missing", ok ? detail : "only needed for " + needed_for});
        if (!ok) rows.push_back({"", "", detail});
    }
    if (arguments.options.json)
        print(Json{{"version", version()}, {"installation", installation().string()}, {"checks", list}});
    else
        print(fmt::format("RayStack {}, in {}\n\n{}", version(), printable(installation().string()),
                          text_table(rows, "")));
    return Done;
}

} // namespace raystack::cli
