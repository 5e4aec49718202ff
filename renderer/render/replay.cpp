#include "render/replay.h"

#include "scene/kernel_choice.h"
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

/// Launches of one thread to a block, which give one pixel these samples as quickly as the device can.
std::vector<Launch> side_by_side(Pixel pixel, int first, int count) {
    std::vector<Launch> launches;
    for (int done = 0; done < count; done += Launch::most_samples)
        launches.push_back(
            {{pixel.x, pixel.y, 1, 1}, first + done, std::min(count - done, Launch::most_samples), {1, 1}});
    return launches;
}

const Launch* launch_of(std::span<const Launch> launches, int sample) {
    const auto later = std::ranges::upper_bound(launches, sample, {}, &Launch::first_sample);
    if (later == launches.begin() || sample - later[-1].first_sample >= later[-1].sample_count)
        throw InputError(fmt::format("the pixel has no sample {} yet", sample));
    return &later[-1];
}

/// With room for all of a few samples' detail.
Capture record_all(Device& device, const ResidentScene& scene, const Launch& launch, Rect window,
                   probe::Control control) {
    for (control.capacity = 1 << 16;; control.capacity *= 4) {
        control.detail_capacity = control.capacity;
        const Recording recording = device.make_film(window)->expose(scene, {&launch, 1}, control);
        if (recording.dropped == 0 || control.capacity >= most_detail_records)
            return decode(recording, device, scene, {&launch, 1});
    }
}

} // namespace

Capture decode(const Recording& recording, const Device& device, const ResidentScene& scene,
               std::span<const Launch> launches) {
    const auto label = [&](std::string_view table, std::uint32_t index) { return scene.label(table, index); };
    Capture capture = to_capture(
        recording, {label, needs_compiling(scene.settings, scene.code) ? "" : device.source_root()});
    capture.version = version();
    capture.device = device.kind();
    capture.device_name = device.name();
    capture.integrator = integrator_name(scene.settings, scene.code);
    if (scene.settings.integrator == Integrator::Kernel) {
        for (const auto& [file, text] : scene.code.asset->data.files) capture.sources[file] = text;
    }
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
        const Recording recording = film->expose(scene, side_by_side(request.pixel, 0, samples), control);
        if (recording.dropped > 0 && control.detail_capacity < summaries + request.detail_limit) {
            wanted = std::max<U64>(recording.records.size() + recording.dropped, wanted + 1);
            continue;
        }

        Capture capture = decode(recording, device, scene, launches);
        for (Track& track : capture.tracks) {
            const Launch* launch = launch_of(launches, track.sample.value_or(0));
            const auto [x, y] = request.pixel;
            track.thread = {static_cast<U32>(launch - launches.data()),
                            launch->block_of(x, y, track.sample.value_or(0) - launch->first_sample),
                            launch->thread_of(x, y)};
        }
        const Color replayed = film->develop(samples).image.pixels.front();
        capture.pixel = request.pixel;
        capture.value = {replayed.x, replayed.y, replayed.z};
        capture.verified = same_bits(replayed, rendered);
        return capture;
    }
}

Capture replay_warp(Device& device, const ResidentScene& scene, std::span<const Launch> launches, Pixel pixel,
                    int sample) {
    require_inside(scene.settings, pixel.x, pixel.y);
    Launch launch = *launch_of(launches, sample);
    launch.sample_count = sample - launch.first_sample + 1;
    const auto [width, height] = launch.block;
    const Rect tile{pixel.x - (pixel.x - launch.area.x) % width, pixel.y - (pixel.y - launch.area.y) % height,
                    width, height};
    const U64 warp =
        U64{launch.block_of(pixel.x, pixel.y, launch.sample_count - 1)} * ((launch.block_size() + 31) / 32) +
        launch.thread_of(pixel.x, pixel.y) / 32;
    return record_all(device, scene, launch, tile,
                      {.mode = probe::Mode::Capturing, .choice = probe::Choice::Warp, .chosen = warp});
}

Capture replay_sample(Device& device, const ResidentScene& scene, Pixel pixel, int sample) {
    const Launch launch = side_by_side(pixel, sample, 1).front();
    return record_all(device, scene, launch, launch.area,
                      {.mode = probe::Mode::Capturing, .choice = probe::Choice::Everyone});
}

std::vector<Launch> usual_launches(const Settings& settings, Pixel pixel, BlockShape block) {
    std::vector<Launch> launches;
    for (Schedule schedule(settings, {block, Launch::most_threads}); !schedule.finished();)
        if (const Launch launch = schedule.next(); launch.area.contains(pixel.x, pixel.y))
            launches.push_back(launch);
    return launches;
}

Capture trace_pixel(Device& device, const ResidentScene& scene, const CaptureRequest& request,
                    BlockShape block) {
    require_inside(scene.settings, request.pixel.x, request.pixel.y);
    require_capturable(scene.settings.spp);
    const std::unique_ptr<Film> film = device.make_film({request.pixel.x, request.pixel.y, 1, 1});
    const std::vector<Launch> launches = usual_launches(scene.settings, request.pixel, block);
    for (const Launch& launch : launches) film->expose(scene, launch);
    return replay_pixel(device, scene, launches, request,
                        film->develop(scene.settings.spp).image.pixels.front());
}

} // namespace raystack
