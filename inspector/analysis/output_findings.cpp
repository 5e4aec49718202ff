#include "analysis/output_findings.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

std::optional<ThreadId> last_writer(const Capture& capture, const Movement& movement) {
    std::optional<ThreadId> writer;
    for (const ElementHistory& history : capture.program->histories) {
        if (history.array != movement.array || history.index != movement.index) continue;
        for (const Access& access : history.accesses) {
            if (access_kind(access.event) != AccessKind::Read && access.thread.launch == movement.launch)
                writer = access.thread;
        }
    }
    return writer;
}

} // namespace

std::vector<Finding> movement_findings(const Capture& capture) {
    std::vector<Finding> findings;
    for (const Movement& movement : capture.program->movements) {
        const Site& site = capture.launches[movement.launch].site;
        const auto same = [&](const Finding& known) {
            return known.site == site && known.element->array == movement.array;
        };
        if (movement.moved == 0 || std::ranges::any_of(findings, same)) continue;
        const std::optional<ThreadId> writer = last_writer(capture, movement);
        Finding& finding = findings.emplace_back();
        finding.kind = FindingKind::ShapeDependent;
        finding.site = site;
        finding.message = fmt::format(
            "{0} depends on how {1} is launched: {0}[{2}] is {3:.9g}, but {4:.9g} in {5}", movement.array,
            site.name, movement.index, movement.before, movement.after, movement.variant);
        finding.thread = writer.value_or(ThreadId{movement.launch});
        finding.element = {movement.array, movement.index};
        finding.count = movement.moved;
        finding.kernel = site.name;
        if (writer) finding.index = index_in_launch(capture, *writer);
    }
    return findings;
}

std::vector<Finding> image_findings(const PublishedImage& image) {
    std::vector<Finding> findings;
    for (const FindingKind kind : {FindingKind::Nan, FindingKind::Inf}) {
        Finding finding;
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            const Float3& color = image.pixels[i];
            const bool nan = std::ranges::any_of(color, is_nan);
            if (kind == FindingKind::Nan ? nan : !nan && !std::ranges::all_of(color, is_finite))
                finding.pixels.push_back(
                    {static_cast<int>(i % image.width), static_cast<int>(i / image.width)});
        }
        if (finding.pixels.empty()) continue;
        finding.kind = kind;
        finding.site = image.site;
        finding.message = fmt::format("the image \"{}\" has {} pixels", image.name,
                                      kind == FindingKind::Nan ? "NaN" : "infinite");
        finding.count = finding.pixels.size();
        finding.pixel = finding.pixels.front();
        findings.push_back(std::move(finding));
    }
    return findings;
}

} // namespace raystack
