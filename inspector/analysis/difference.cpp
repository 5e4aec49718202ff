#include "analysis/difference.h"

#include "analysis/ray_tree.h"
#include "analysis/samples.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

using Tracks = std::vector<const Track*>;

Tracks tracks_of(const Capture& capture, bool host) {
    Tracks tracks;
    for (const Track& track : capture.tracks)
        if (is_host_code(capture, track.thread) == host) tracks.push_back(&track);
    return tracks;
}

template <class Field>
bool varies(const Tracks& tracks, Field Track::* field) {
    return std::ranges::any_of(tracks,
                               [&](const Track* track) { return track->*field != tracks[0]->*field; });
}

/// A program's track is never cut down to a summary: one that holds little did little.
bool is_summary(const Capture& capture, const Track& track) {
    return !capture.program && !has_detail(track);
}

class Pairing {
public:
    Pairing(const Capture& a, const Capture& b, const DiffOptions& options, CaptureDifference& result)
        : a_(a), b_(b), options_(options), result_(result) {}

    void compare(const Tracks& left, const Tracks& right) {
        // Without RS_PIXEL only a track with a finding has a pixel, and its counterpart may have none.
        const auto placed = [](const Track* track) { return track->pixel.has_value(); };
        const bool by_pixel = std::ranges::all_of(left, placed) && std::ranges::all_of(right, placed) &&
                              (varies(left, &Track::pixel) || varies(right, &Track::pixel));
        const bool by_sample = varies(left, &Track::sample) || varies(right, &Track::sample);
        const auto key_of = [&](const Track* track) {
            const Pixel pixel = (by_pixel ? track->pixel : std::nullopt).value_or(Pixel{-1, -1});
            return std::tuple(by_sample ? track->sample.value_or(-1) : -1, pixel.y, pixel.x);
        };
        std::map<std::tuple<int, int, int>, std::pair<Tracks, Tracks>> groups;
        for (const Track* track : left) groups[key_of(track)].first.push_back(track);
        for (const Track* track : right) groups[key_of(track)].second.push_back(track);
        for (const auto& [key, group] : groups) {
            const auto& [in_a, in_b] = group;
            for (std::size_t index = 0; index < std::max(in_a.size(), in_b.size()); ++index)
                compare(index < in_a.size() ? in_a[index] : nullptr,
                        index < in_b.size() ? in_b[index] : nullptr);
        }
    }

    std::size_t summaries() const { return summaries_; }

private:
    void compare(const Track* left, const Track* right) {
        const Track nothing;
        const bool summary =
            left != nullptr && right != nullptr && (is_summary(a_, *left) || is_summary(b_, *right));
        summaries_ += summary ? 1 : 0;
        TrackDifference found =
            compare_tracks(Steps(a_, left != nullptr ? *left : nothing, summary),
                           Steps(b_, right != nullptr ? *right : nothing, summary), options_);
        result_.compared += found.compared;
        result_.differing += found.differing;
        if (!result_.first && !result_.branch) result_.branch_is_earlier = found.branch_is_earlier;

        const Track& named = left != nullptr ? *left : right != nullptr ? *right : nothing;
        const auto keep_earliest = [&](auto& kept, auto& candidate) {
            if (kept || !candidate) return;
            kept = std::move(candidate);
            kept->pixel = named.pixel;
            kept->sample = named.sample;
        };
        keep_earliest(result_.first, found.first);
        keep_earliest(result_.branch, found.branch);
    }

    const Capture& a_;
    const Capture& b_;
    const DiffOptions& options_;
    CaptureDifference& result_;
    std::size_t summaries_ = 0;
};

void compare_events(const Capture& a, const Capture& b, const DiffOptions& options,
                    CaptureDifference& result) {
    const Tracks kernel_a = tracks_of(a, false);
    const Tracks kernel_b = tracks_of(b, false);
    const Tracks host_a = tracks_of(a, true);
    const Tracks host_b = tracks_of(b, true);
    Pairing pairing(a, b, options, result);
    if (kernel_a.empty() != kernel_b.empty() && !(kernel_a.empty() ? host_a : host_b).empty()) {
        pairing.compare(kernel_a.empty() ? host_a : kernel_a, kernel_b.empty() ? host_b : kernel_b);
        result.notes.emplace_back("host code is compared with a kernel");
    } else {
        pairing.compare(kernel_a, kernel_b);
        if (host_a.empty() == host_b.empty() || kernel_a.empty()) {
            pairing.compare(host_a, host_b);
        } else {
            result.notes.emplace_back("only one side recorded host code, which is left out");
        }
    }
    if (pairing.summaries() > 0) {
        result.notes.push_back(fmt::format("only results and findings are compared where a capture has no "
                                           "detail: in {} of the samples",
                                           pairing.summaries()));
    }
}

const std::string& subject_of(const Finding& finding) {
    return finding.element ? finding.element->array : finding.site.name;
}

/// By kind and name, since lines may have moved.
std::vector<Finding> missing_from(const std::vector<Finding>& others, std::vector<Finding> findings) {
    std::erase_if(findings, [&](const Finding& finding) {
        return std::ranges::any_of(others, [&](const Finding& other) {
            return other.kind == finding.kind && subject_of(other) == subject_of(finding);
        });
    });
    return findings;
}

template <class Item, class Compare>
void compare_by_name(const std::vector<Item>& a, const std::vector<Item>& b, const char* noun,
                     std::vector<std::string>& notes, const Compare& compare) {
    const auto note = [&](const Item& item) {
        notes.push_back(fmt::format(R"(only one side has the {} "{}", which is left out)", noun, item.name));
    };
    for (const Item& item : a) {
        const auto other = std::ranges::find(b, item.name, &Item::name);
        other != b.end() ? compare(item, *other) : note(item);
    }
    for (const Item& item : b)
        if (std::ranges::count(a, item.name, &Item::name) == 0) note(item);
}

} // namespace

bool CaptureDifference::equal() const {
    return !first && !branch && only_in_a.empty() && only_in_b.empty() &&
           std::ranges::all_of(images, &ImageDifference::equal) &&
           std::ranges::all_of(outputs, &OutputDifference::equal);
}

CaptureDifference compare_results(const ProgramRun& a, const ProgramRun& b, double tolerance) {
    CaptureDifference result;
    const auto add_image = [&](const PublishedImage& x, const PublishedImage& y) {
        result.images.push_back(compare_images(x, y, tolerance));
    };
    if (a.images.size() == 1 && b.images.size() == 1) {
        add_image(a.images[0], b.images[0]);
    } else {
        compare_by_name(a.images, b.images, "image", result.notes, add_image);
    }
    compare_by_name(a.outputs, b.outputs, "array", result.notes, [&](const auto& x, const auto& y) {
        result.outputs.push_back(compare_outputs(x, y, tolerance));
    });
    return result;
}

CaptureDifference compare_captures(const Capture& a, const Capture& b, const DiffOptions& options) {
    CaptureDifference result;
    if (a.program && b.program) {
        result = compare_results(*a.program, *b.program, options.tolerance);
        const std::vector<Finding> in_a = findings_of(a);
        const std::vector<Finding> in_b = findings_of(b);
        result.only_in_a = missing_from(in_b, in_a);
        result.only_in_b = missing_from(in_a, in_b);
    }
    compare_events(a, b, options, result);
    if (a.pixel && b.pixel && a.pixel != b.pixel) {
        result.notes.push_back(fmt::format("the captures are of different pixels, {},{} and {},{}",
                                           a.pixel->x, a.pixel->y, b.pixel->x, b.pixel->y));
    }
    if (a.dropped > 0 || b.dropped > 0)
        result.notes.emplace_back("some records did not fit in the buffer, so a track may seem to end early");
    return result;
}

} // namespace raystack
