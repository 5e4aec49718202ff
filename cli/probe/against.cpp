#include "probe/against.h"

#include "probe/choice.h"
#include "probe/workspace.h"
#include "shell/lines.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack::cli {
namespace {

std::optional<TextDifference> compare_text(std::string_view a, std::string_view b) {
    std::vector<std::string_view> left = lines_of(a);
    std::vector<std::string_view> right = lines_of(b);
    const auto [x, y] = std::ranges::mismatch(left, right);
    if (x == left.end() && y == right.end()) return {};
    TextDifference difference{static_cast<std::size_t>(x - left.begin()) + 1};
    if (x != left.end()) difference.a = abridged(*x, 200);
    if (y != right.end()) difference.b = abridged(*y, 200);
    std::ranges::sort(left);
    std::ranges::sort(right);
    difference.reordered = left == right;
    return difference;
}

Comparison compare_with(const Rivals& rivals, const Run& a) {
    Request request = a.request;
    if (rivals.disabled) request.shapes = request.orders = false;
    Comparison result{rivals.names, rivals.disabled, rivals.b.run(request)};
    const Run& b = result.b;
    result.difference =
        rivals.disabled ? compare_results(*a.capture.program, *b.capture.program, rivals.options.tolerance)
                        : compare_captures(a.capture, b.capture, rivals.options);
    result.printed = compare_text(a.printed, b.printed);
    result.ended_alike = a.failure.has_value() == b.failure.has_value();
    return result;
}

/// Who may have made the difference, the likeliest first.
std::vector<Request> suspects_of(const Run& a, const Comparison& comparison) {
    const CaptureDifference& difference = comparison.difference;
    std::vector<Request> suspects;
    const auto image =
        std::ranges::find_if(difference.images, [](const auto& any) { return any.first.has_value(); });
    if (image != difference.images.end()) {
        const Pixel first = image->first->pixel;
        for (const Pixel pixel :
             {first, Pixel{first.x, image->size_a[1] - 1 - first.y}}) { // rows may run upwards
            suspects.emplace_back(a.request).pixel = pixel;
            suspects.emplace_back(a.request).thread = std::int64_t{pixel.y} * image->size_a[0] + pixel.x;
        }
    }
    const auto output =
        std::ranges::find_if(difference.outputs, [](const auto& any) { return any.first.has_value(); });
    if (output != difference.outputs.end()) suspects.emplace_back(a.request).thread = output->first->index;
    if (!difference.only_in_a.empty())
        suspects.push_back(request_for(difference.only_in_a[0], a.capture, a.request));
    if (!difference.only_in_b.empty())
        suspects.push_back(request_for(difference.only_in_b[0], comparison.b.capture, a.request));
    return suspects;
}

bool has_a_line(const CaptureDifference& difference) {
    return difference.first || difference.branch;
}

} // namespace

Comparison compare_builds(const Rivals& rivals, Run& a) {
    Comparison comparison = compare_with(rivals, a);
    if (rivals.disabled || a.request.names_somebody() || has_a_line(comparison.difference) ||
        a.ending.timed_out || comparison.b.ending.timed_out)
        return comparison;

    const std::vector<Request> suspects = suspects_of(a, comparison);
    for (const Request& suspect : suspects) {
        if (asked_to_stop()) break;
        Run again = rivals.a.run(suspect);
        if (again.capture.tracks.empty() && suspect.pixel) continue;
        Comparison closer = compare_with(rivals, again);
        if (!has_a_line(closer.difference)) continue;
        closer.followed_results = true;
        a = std::move(again);
        return closer;
    }
    if (!suspects.empty()) {
        comparison.difference.notes.emplace_back(
            "no watched value explains the difference; add RS_WATCH nearer to "
            "where the result is written, or choose another thread");
    }
    return comparison;
}

} // namespace raystack::cli
