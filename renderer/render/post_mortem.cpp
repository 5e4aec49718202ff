#include "render/post_mortem.h"

#include "render/replay.h"
#include "support/stopwatch.h"

#include <fmt/core.h>

#include <ranges>

namespace raystack {
namespace {

constexpr double search_seconds = 15;
/// Enough to find a loop that is known to be endless.
constexpr float second_time_limit = 0.5F;
constexpr U32 fault_records = 1 << 14;

/// The first fault that the CPU meets in a GPU's launch.
std::optional<KernelFault> find_again(Device& host, const ResidentScene& scene, const Launch& launch,
                                      Rect active) {
    constexpr int band_rows = 16;
    const Stopwatch watch;
    try {
        for (int turn = 0; turn < launch.sample_count; ++turn) {
            for (int y = active.y; y < active.y + active.height && watch.seconds() < search_seconds;
                 y += band_rows) {
                const Rect band = active.overlap({active.x, y, active.width, band_rows});
                host.make_film(band)->expose(scene, {band, launch.first_sample + turn});
            }
        }
    } catch (const KernelFault& fault) {
        return fault;
    }
    return {};
}

/// Nothing if the sample now runs to its end.
std::optional<Capture> record_until_fault(Device& host, const ResidentScene& scene, Launch launch) {
    launch.block = {1, 1};
    try {
        host.make_film(launch.area)
            ->expose(scene, {&launch, 1},
                     {.mode = probe::Mode::Capturing,
                      .capacity = fault_records,
                      .detail_capacity = fault_records,
                      .choice = probe::Choice::Everyone});
    } catch (const KernelFault& fault) {
        return decode(fault.where().recording, host, scene, {&launch, 1});
    }
    return {};
}

/// The last that is in the integrator's own files, rather than in the headers.
const Site* last_site(const Capture& capture) {
    for (const Track& track : capture.tracks | std::views::reverse) {
        for (const Event& event : track.events | std::views::reverse) {
            const Site& site = capture.sites[event.site];
            if (site.line > 0 && !site.file.starts_with("renderer/include/")) return &site;
        }
    }
    return nullptr;
}

} // namespace

PostMortem examine(const KernelFault& fault, Scene scene, Device& host) {
    const KernelFault::Circumstances& where = fault.where();
    const int width = scene.settings.width, height = scene.settings.height;
    scene.settings = where.settings;
    scene.settings.width = width; // the fault may be a preview's
    scene.settings.height = height;
    scene.kernel = where.code;
    scene.kernel.time_limit = minimum(where.code.time_limit, second_time_limit);

    std::string cause = (where.on_gpu ? "on the GPU, " : "") + fault.cause();
    const auto unexplained = [&](std::string_view why) {
        return PostMortem{DeviceError(fmt::format("{}; {}", cause, why), fault.file())};
    };
    try {
        ResidentScene resident = *host.load(scene);
        resident.view.width = where.settings.width;
        resident.view.height = where.settings.height;
        host.build(resident, Use::Probe, infinite());
        const std::optional<KernelFault> found =
            where.on_gpu ? find_again(host, resident, where.launch, where.active) : fault;
        if (!found) return unexplained("there are no records, since it did not happen again on the CPU");
        const bool alike = found->cause() == fault.cause() || (found->hung() && fault.hung());
        if (where.on_gpu) cause += alike ? "; the CPU does the same" : "; on the CPU, " + found->cause();

        const Launch& launch = found->where().launch;
        const Pixel pixel{launch.area.x * width / where.settings.width,
                          launch.area.y * height / where.settings.height};
        cause += width == where.settings.width
                     ? fmt::format(", in sample {} of pixel {},{}", launch.first_sample, pixel.x, pixel.y)
                     : fmt::format(", in a preview near pixel {},{}", pixel.x, pixel.y);
        std::optional<Capture> capture = record_until_fault(host, resident, launch);
        if (!capture)
            return unexplained("there are no records, since it did not happen again with the probe armed");
        capture->pixel = pixel;
        for (Track& track : capture->tracks) track.pixel = pixel;
        const Site* site = last_site(*capture);
        return {site != nullptr ? DeviceError(cause + ", after this line", site->file, site->line)
                                : DeviceError(cause, fault.file()),
                std::move(capture)};
    } catch (const Error& error) {
        return unexplained("there are no records, since the CPU cannot run it: " + error.cause());
    }
}

} // namespace raystack
