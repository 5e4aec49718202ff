#include "report/text_report.h"

#include "report/program_report.h"

#include <fmt/format.h>

#include <filesystem>

namespace raystack {
namespace {

std::string summary_of(const Capture& capture) {
    std::string text;
    if (capture.pixel) text += fmt::format("Pixel {},{}", capture.pixel->x, capture.pixel->y);
    if (capture.value) text += " = " + to_text(*capture.value);
    text +=
        fmt::format("\n{}, {} integrator, on {} ({})\n", counted(capture.tracks.size(), "sample"),
                    printable(capture.integrator), printable(capture.device), printable(capture.device_name));
    if (capture.verified) {
        text += *capture.verified ? "Verified: the replay has the same bits as the unarmed render.\n"
                                  : "NOT VERIFIED: the replay differs from the unarmed render.\n";
    }
    if (capture.dropped > 0)
        text +=
            fmt::format("{} did not fit, so some trees are cut short.\n", counted(capture.dropped, "record"));
    return text;
}

} // namespace

std::string printable(std::string_view text) {
    std::string shown;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto code = static_cast<unsigned char>(text[at]);
        // In UTF-8, these are U+0080 to U+009F, which terminals obey as they do ESC.
        if (const std::string_view pair = text.substr(at, 2); pair >= "\xc2\x80" && pair <= "\xc2\x9f")
            shown += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[++at]));
        else
            shown += code < 0x20 || code == 0x7f ? fmt::format("\\x{:02x}", code) : std::string(1, text[at]);
    }
    return shown;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string short_place(const Site& site) {
    return printable(fmt::format("{}:{}", std::filesystem::path(site.file).filename().string(), site.line));
}

std::string text_report(const Capture& capture, std::optional<int> detail) {
    if (capture.program) return outcome_text(capture) + values_text(capture, detail);
    std::string text = summary_of(capture);
    for (const Track& track : capture.tracks) {
        if (detail && track.sample != detail) continue;
        const LaunchShape& shape = capture.launches[track.thread.launch];
        text += fmt::format("\nSample {} = {}  block ({}) thread ({}) warp {} lane {}\n",
                            track.sample.value_or(0), to_short_text(sample_value(track)),
                            fmt::join(coordinates(track.thread.block, shape.grid), ","),
                            fmt::join(coordinates(track.thread.thread, shape.block), ","),
                            track.thread.warp(), track.thread.lane());
        if (!has_detail(track)) {
            text += "(its rays were not recorded)\n";
            continue;
        }
        const RayTree tree = build_ray_tree(capture, track);
        text +=
            detail && tree.rays.empty() ? values_text(capture, track) : text_report(tree, detail.has_value());
    }
    return text + "\n" + text_report(findings_of(capture));
}

} // namespace raystack
