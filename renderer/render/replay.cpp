#include "render/replay.h"

#include "scene/parameters.h"
#include "scene/validate.h"
#include "support/error.h"
#include "support/version.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace raystack {
namespace {

/// Generous, since room that stays unused costs nothing and a second try doubles the wait.
constexpr U32 usual_records_per_sample = 2048;
/// Its pixel, its index and its result; a few findings; and detail that raced past its limit.
constexpr U32 summary_records_per_sample = 8;

bool same_bits(Color a, Color b) {
    using Bits = std::array<U32, 3>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

void require_capturable(int samples) {
    if (samples > most_captured_samples)
        throw InputError(
            fmt::format("a capture holds at most {} samples, not {}", most_captured_samples, samples));
}

} // namespace

Capture decode(const Recording& recording, const Device& device, const ResidentScene& scene,
               std::span<const Launch> launches) {
    const auto label = [&](std::string_view table, std::uint32_t index) { return scene.label(table, index); };
    Capture capture = to_capture(recording, {label, RAYSTACK_SOURCE_DIR "/"});
    capture.version = version();
    capture.device = device.kind();
    capture.device_name = device.name();
    capture.integrator = std::get<std::string>(parameter<Settings>("integrator").get(scene.settings));
    for (const Launch& launch : launches) {
        capture.launches.push_back(
            {{launch.blocks_across(), launch.blocks_down(), static_cast<U32>(launch.sample_count)},
             {static_cast<U32>(launch.block.width), static_cast<U32>(launch.block.height), 1}});
    }
    return capture;
}

Capture replay_pixel(Device& device, const ResidentScene& scene, std::span<const Launch> launches,
                     const CaptureRequest& request, Color rendered) {
    require_inside(scene.settings, request.pixel.x, request.pixel.y);
    if (launches.empty()) throw InputError("the pixel has no samples yet");
    const int samples = launches.back().first_sample + launches.back().sample_count;
    require_capturable(samples);

    probe::Control control{probe::Mode::Capturing,
                           0,
                           static_cast<U32>(request.pixel.x),
                           static_cast<U32>(request.pixel.y),
                           static_cast<U32>(request.first_detail),
                           static_cast<U32>(std::clamp(request.detail_count, 0, samples))};
    const U32 summaries = summary_records_per_sample * samples;
    for (U64 wanted = summaries + U64{usual_records_per_sample} * control.detail_count;;) {
        control.detail_capacity =
            static_cast<U32>(std::min<U64>(wanted, U64{summaries} + request.detail_limit));
        control.capacity = control.detail_capacity + summaries;
        const std::unique_ptr<Film> film = device.make_film({request.pixel.x, request.pixel.y, 1, 1});
        const Recording recording = film->expose(scene, launches, control);
        if (recording.dropped > 0 && control.detail_capacity < summaries + request.detail_limit) {
            wanted = std::max<U64>(recording.records.size() + recording.dropped, wanted + 1);
            continue;
        }

        Capture capture = decode(recording, device, scene, launches);
        const Color replayed = film->develop(samples).image.pixels.front();
        capture.pixel = request.pixel;
        capture.value = {replayed.x, replayed.y, replayed.z};
        capture.verified = same_bits(replayed, rendered);
        return capture;
    }
}

Capture trace_pixel(Device& device, const ResidentScene& scene, const CaptureRequest& request,
                    BlockShape block) {
    require_inside(scene.settings, request.pixel.x, request.pixel.y);
    require_capturable(scene.settings.spp);
    const std::unique_ptr<Film> film = device.make_film({request.pixel.x, request.pixel.y, 1, 1});
    std::vector<Launch> launches;
    for (Schedule schedule(scene.settings, {block, Launch::most_threads}); !schedule.finished();) {
        const Launch launch = schedule.next();
        if (!launch.area.contains(request.pixel.x, request.pixel.y)) continue;
        film->expose(scene, launch);
        launches.push_back(launch);
    }
    return replay_pixel(device, scene, launches, request,
                        film->develop(scene.settings.spp).image.pixels.front());
}

} // namespace raystack
