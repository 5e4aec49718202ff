#include "resume/checkpoint.h"

#include "protocol/squeeze.h"
#include "resume/fingerprint.h"
#include "resume/harvest_fields.h"
#include "scene/region.h"
#include "support/file.h"

#include <fmt/core.h>

namespace raystack {
namespace {

constexpr std::string_view checkpoint_magic = "RayStack checkpoint\n";

} // namespace

void save_checkpoint(const std::filesystem::path& path, const std::string& fingerprint,
                     const Harvest& harvest) {
    write_file(path, fmt::format("{}{}\n{}\n", checkpoint_magic, renderer_identity(), fingerprint) +
                         protocol::squeeze(protocol::to_bytes(harvest), sizeof(FilmPixel)));
}

Harvest load_checkpoint(const std::filesystem::path& path, const std::string& fingerprint,
                        const Settings& settings) {
    const std::string bytes = read_file(path);
    std::string_view rest = bytes;
    const auto expect = [&](std::string_view text, const char* otherwise) {
        if (!rest.starts_with(text)) throw InputError(otherwise, path);
        rest.remove_prefix(text.size());
    };
    expect(checkpoint_magic, "this is not a checkpoint");
    expect(renderer_identity() + "\n",
           "another version of RayStack wrote this checkpoint; go on with that one, "
           "or start again without --resume");
    expect(fingerprint + "\n",
           "this checkpoint is of another scene, command or settings; give those that it was "
           "started with, or start again without --resume");
    Harvest harvest;
    try {
        harvest = protocol::from_bytes<Harvest>(protocol::unsqueeze(rest));
    } catch (const DeviceError&) {
        throw InputError("this checkpoint is damaged or cut short; start again without --resume", path);
    }
    harvest.sums.window = region_of(settings);
    const std::vector<FilmPixel>& pixels = harvest.sums.pixels;
    if (pixels.size() != harvest.sums.window.size() ||
        std::ranges::min(pixels, {}, &FilmPixel::next_sample).next_sample < 0)
        throw InputError("this checkpoint does not fit the image", path);
    if (const int most = std::ranges::max(pixels, {}, &FilmPixel::next_sample).next_sample;
        most > settings.spp)
        throw InputError(
            fmt::format("this checkpoint has {} samples already, so --spp cannot be {}", most, settings.spp),
            path);
    return harvest;
}

} // namespace raystack
