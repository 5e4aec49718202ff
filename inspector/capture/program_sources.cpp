#include "capture/program_sources.h"

#include "support/error.h"
#include "support/file.h"

#include <set>

namespace raystack {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_source = 4 << 20;

std::optional<std::string> read_source(const fs::path& path) try {
    std::error_code error;
    if (fs::file_size(path, error) > largest_source || error) return {};
    return read_file(path);
} catch (const InputError&) {
    return {};
}

} // namespace

void read_program_sources(Capture& capture, const std::vector<fs::path>& folders) {
    std::set<std::string> files;
    for (const Site& site : capture.sites) files.insert(site.file);
    for (const LaunchShape& launch : capture.launches) files.insert(launch.site.file);
    for (const PublishedImage& image : capture.program->images) files.insert(image.site.file);
    for (const std::string& file : files) {
        for (const fs::path& folder : folders) {
            if (file.empty() || capture.sources.contains(file)) break;
            if (auto text = read_source(folder / file)) capture.sources[file] = std::move(*text);
        }
    }
}

} // namespace raystack
