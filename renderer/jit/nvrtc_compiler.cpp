// NVRTC is over 100 MB, so the toolkit's copy is loaded when it is first needed. Its functions return 0 for
// success.
#include "jit/compiler.h"

#include "jit/shared_library.h"
#include "support/compilers.h"
#include "support/file.h"

#include <fmt/format.h>

namespace raystack {
namespace {

/// Those of the toolkit in CUDA_HOME, the loader's own, and those of the toolkit that nvcc belongs to.
std::vector<std::filesystem::path> nvrtc_folders() {
    std::vector<std::filesystem::path> folders;
    const auto add_toolkit = [&](const std::filesystem::path& home) {
        folders.insert(folders.end(), {home / "lib64", home / "lib"});
    };
    if (const char* home = std::getenv("CUDA_HOME"); home != nullptr && *home != '\0') add_toolkit(home);
    folders.emplace_back();
    if (const auto nvcc = find_program(compiler_for(true).front()))
        add_toolkit(std::filesystem::weakly_canonical(*nvcc).parent_path().parent_path());
    add_toolkit("/usr/local/cuda"); // NVRTC is also packaged without nvcc
    return folders;
}

const SharedLibrary& nvrtc() {
    static const SharedLibrary& library = *[] {
        for (const std::filesystem::path& folder : nvrtc_folders())
            for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"})
                if (SharedLibrary found(folder / name); found)
                    return new SharedLibrary(std::move(found)); // it cannot be unloaded safely
        throw DeviceError(
            "compiling a kernel for a GPU needs NVRTC, and libnvrtc.so was not found; install the "
            "CUDA Toolkit, name its folder in CUDA_HOME, or use --device cpu");
    }();
    return library;
}

class NvrtcProgram {
public:
    explicit NvrtcProgram(const std::filesystem::path& file) {
        using Create = int(void**, const char*, const char*, int, const char* const*, const char* const*);
        if (nvrtc().get<Create>("nvrtcCreateProgram")(&handle_, read_file(file).c_str(), "unit.cu", 0,
                                                      nullptr, nullptr) != 0)
            throw DeviceError("NVRTC cannot start");
    }
    NvrtcProgram(const NvrtcProgram&) = delete;
    NvrtcProgram& operator=(const NvrtcProgram&) = delete;
    ~NvrtcProgram() { destroy_(&handle_); }

    bool compile(const std::vector<const char*>& flags, std::stop_token stop) {
        using Poll = int(void*, void*);
        Poll* const poll = [](void* token, void*) {
            return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0;
        };
        if (auto* set = nvrtc().find<int(void*, Poll*, void*)>("nvrtcSetFlowCallback")) // from CUDA 12.8
            set(handle_, poll, &stop);
        return nvrtc().get<int(void*, int, const char* const*)>("nvrtcCompileProgram")(
                   handle_, static_cast<int>(flags.size()), flags.data()) == 0;
    }

    /// `part` is "ProgramLog" or "CUBIN".
    std::string get(const std::string& part) const {
        std::size_t size = 0;
        nvrtc().get<int(void*, std::size_t*)>(("nvrtcGet" + part + "Size").c_str())(handle_, &size);
        std::string bytes(size, '\0');
        nvrtc().get<int(void*, char*)>(("nvrtcGet" + part).c_str())(handle_, bytes.data());
        return bytes;
    }

private:
    int (&destroy_)(void**) = nvrtc().get<int(void**)>("nvrtcDestroyProgram");
    void* handle_ = nullptr;
};

class NvrtcCompiler final : public KernelCompiler {
public:
    explicit NvrtcCompiler(const Recipe& recipe)
        : flags_{"--std=c++17", "--device-as-default-execution-space",
                 "--gpu-architecture=" + recipe.target} {
        constexpr std::array arithmetic{"--fmad=false", "--fmad=true", "--use_fast_math"};
        flags_.emplace_back(arithmetic.at(static_cast<std::size_t>(recipe.arithmetic)));
        if (recipe.debug) flags_.emplace_back("--device-debug");
    }

    std::string identity() const override {
        int major = 0, minor = 0;
        nvrtc().get<int(int*, int*)>("nvrtcVersion")(&major, &minor);
        return fmt::format("NVRTC {}.{} {}", major, minor, fmt::join(flags_, " "));
    }

    Product compile(const SourceTree& tree, const std::stop_token& stop) const override {
        std::vector<const char*> flags;
        for (const auto* list : {&flags_, &tree.flags()})
            for (const std::string& flag : *list) flags.push_back(flag.c_str());
        NvrtcProgram program(tree.unit());
        const bool compiled = program.compile(flags, stop);
        std::string output = program.get("ProgramLog");
        std::erase(output, '\0');
        return {compiled ? program.get("CUBIN") : "", std::move(output)};
    }

private:
    std::vector<std::string> flags_;
};

} // namespace

std::unique_ptr<KernelCompiler> nvrtc_compiler(const Recipe& recipe) {
    return std::make_unique<NvrtcCompiler>(recipe);
}

} // namespace raystack
