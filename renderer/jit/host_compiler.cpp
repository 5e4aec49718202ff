#include "jit/compiler.h"

#include "support/compilers.h"
#include "support/error.h"
#include "support/file.h"
#include "support/process.h"

#include <fmt/format.h>

namespace raystack {
namespace {

class HostCompiler final : public KernelCompiler {
public:
    explicit HostCompiler(const Recipe& recipe)
        : program_(require_compiler(false)), words_(compiler_for(false)) {
        add({"-std=c++17", "-shared", "-fPIC", "-fvisibility=hidden", "-ftls-model=initial-exec", "-pipe",
             "-fno-math-errno", "-fno-exceptions"});
        add({"-Wall", "-Wno-unknown-pragmas", "-Werror=return-type"});
        add({recipe.debug ? "-O0" : "-O2",
             "-fno-finite-loops"}); // an endless loop is reported, and not deleted
#ifdef __x86_64__
        add({"-march=x86-64-v3"});
#endif
        add({recipe.arithmetic == Arithmetic::Strict ? "-ffp-contract=off" : "-ffp-contract=fast"});
        // -ffast-math would also assume away the infinity that stands for a miss, and make the library flush
        // denormals for all other code in the process.
        if (recipe.arithmetic == Arithmetic::Fast)
            add({"-fassociative-math", "-freciprocal-math", "-fno-signed-zeros", "-fno-trapping-math"});
    }

    std::string identity() const override {
        std::error_code ignored;
        return fmt::format("{} {}",
                           std::filesystem::last_write_time(program_, ignored).time_since_epoch().count(),
                           fmt::join(words_, " "));
    }

    Product compile(const SourceTree& tree, const std::stop_token& stop) const override {
        constexpr double most_seconds = 600;
        const std::filesystem::path library = tree.folder() / "kernel.so";
        std::vector<std::string> command = words_;
        command.insert(command.end(), tree.flags().begin(), tree.flags().end());
        command.insert(command.end(), {"-o", library, "-x", "c++", tree.unit()});
        // In the C locale its messages can be read here; with TMPDIR, a killed compiler leaves nothing
        // behind.
        const Ending ending = run_process({.command = command,
                                           .environment = {{"LC_ALL", "C"}, {"TMPDIR", tree.folder()}},
                                           .time_limit = most_seconds,
                                           .should_stop = [&] { return stop.stop_requested(); }});
        if (ending.signal)
            throw DeviceError(fmt::format("the compiler was ended by signal {}", *ending.signal));
        return {ending.exit_code == 0 ? read_file(library) : "", ending.out + ending.err};
    }

private:
    void add(std::initializer_list<const char*> flags) {
        words_.insert(words_.end(), flags.begin(), flags.end());
    }

    std::filesystem::path program_;
    std::vector<std::string> words_;
};

} // namespace

std::unique_ptr<KernelCompiler> host_compiler(const Recipe& recipe) {
    return std::make_unique<HostCompiler>(recipe);
}

} // namespace raystack
