#include "format/kernel_sources.h"

namespace raystack {
namespace {

struct KernelSource {
    std::string_view file; ///< from the root of the repository
    std::string_view text;
};

constexpr KernelSource kernel_sources[] = {
#include "kernel_sources.inc"
};

} // namespace

Capture with_kernel_sources(Capture capture) {
    for (const Site& site : capture.sites) {
        for (const auto& [file, text] : kernel_sources)
            if (site.file.ends_with(file)) capture.sources.try_emplace(site.file, text);
    }
    return capture;
}

} // namespace raystack
