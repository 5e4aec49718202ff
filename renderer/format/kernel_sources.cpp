#include "format/kernel_sources.h"

#include <algorithm>
#include <stdexcept>

namespace raystack {
namespace {

constexpr OwnSource embedded_sources[] = {
#include "kernel_sources.inc"
};

} // namespace

std::span<const OwnSource> own_sources() {
    return embedded_sources;
}

const OwnSource& own_source(std::string_view file) {
    const auto* found = std::ranges::find(embedded_sources, file, &OwnSource::file);
    if (found == std::end(embedded_sources))
        throw std::out_of_range("no source is called " + std::string(file));
    return *found;
}

Capture with_kernel_sources(Capture capture) {
    for (const Site& site : capture.sites) {
        for (const auto& [file, text] : embedded_sources)
            if (site.file.ends_with(file)) capture.sources.try_emplace(site.file, text);
    }
    return capture;
}

} // namespace raystack
