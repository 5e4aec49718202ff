#include "analysis/occurrence.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace raystack {
namespace {

/// `mask` has a bit for each of the value's `count` components.
std::string describe_unset(const std::string& name, std::uint32_t mask, std::uint32_t count) {
    constexpr std::array ray_parts = {"origin.x",    "origin.y",    "origin.z", "direction.x",
                                      "direction.y", "direction.z", "t"};
    const bool ray = name == "ray" && count == ray_parts.size();
    if (!ray && count > 4) return name + " has elements that were never written";
    if (mask + 1 >= 1U << count) return name + " was never written";
    std::vector<std::string> parts;
    for (std::uint32_t i = 0; i < count; ++i) {
        if ((mask >> i & 1) == 0) continue;
        const bool whole = ray && i % 3 == 0 && i < 6 && (mask >> i & 7) == 7;
        parts.emplace_back(whole ? (i == 0 ? "origin" : "direction")
                                 : (ray ? ray_parts[i] : std::string(1, "xyzw"[i])));
        if (whole) i += 2;
    }
    return fmt::format("{} is only partly set: nothing was written to {}", ray ? "the ray" : name,
                       fmt::join(parts, ", "));
}

/// The finding does not say which component it was, but a captured thread has just recorded them all.
std::string describe_nan(const std::string& name, const Event& finding, const Event* before) {
    const bool recorded = before != nullptr && before->site == finding.site;
    const auto has_nan = [&](int first) { return std::ranges::any_of(before->triple(first), is_nan); };
    std::vector<std::string> parts;
    if (name == "ray" && finding.words[probe::B] == 7) {
        if (!recorded || before->kind != EventKind::Ray) return "the ray has a NaN";
        if (has_nan(0)) parts.emplace_back("origin");
        if (has_nan(3)) parts.emplace_back("direction");
        if (is_nan(before->number(6))) parts.emplace_back("t");
        return fmt::format("the ray has a NaN in its {}", fmt::join(parts, " and "));
    }
    if (recorded && before->kind == EventKind::Value && before->type == ScalarType::Float &&
        before->count <= 4) {
        for (int i = 0; i < before->count; ++i)
            if (is_nan(before->number(i))) parts.emplace_back(1, "xyzw"[i]);
        if (!parts.empty() && parts.size() < before->count)
            return fmt::format("{} is NaN in {}", name, fmt::join(parts, " and "));
    }
    return name + " is NaN";
}

std::string describe(const Occurrence& found, const Event& event, const Event* before) {
    const std::string& name = found.site.name;
    const auto a = static_cast<int>(event.words[probe::A]);
    const auto b = static_cast<int>(event.words[probe::B]);
    const bool nan = found.kind == FindingKind::Nan;
    if (found.element && (nan || found.kind == FindingKind::Inf)) {
        return fmt::format("the first non-finite write to {0} makes {0}[{1}] {2}", found.element->array,
                           found.element->index, nan ? "NaN" : "infinite");
    }
    switch (found.kind) {
    case FindingKind::Nan: return describe_nan(name, event, before);
    case FindingKind::Inf: return fmt::format("{} is infinite", name);
    case FindingKind::Negative: return fmt::format("{} is negative", name);
    case FindingKind::SelfIntersection:
        return fmt::format("the ray hits the surface that it leaves, at t = {}", event.number(probe::A));
    case FindingKind::StackOverflow:
        return fmt::format("a push was dropped: the stack is full at {} {}", b, b == 1 ? "slot" : "slots");
    case FindingKind::StackUnderflow: return fmt::format("{} on an empty stack", name);
    case FindingKind::UnsetRead: return describe_unset(name, event.words[probe::A], event.words[probe::B]);
    case FindingKind::OutOfBounds:
        if (found.element) return fmt::format("{}[{}] is outside a size of {}", found.element->array, a, b);
        return fmt::format("index {} is outside a size of {}", a, b);
    case FindingKind::CheckFailed: return fmt::format("check failed: {}", name);
    case FindingKind::RunawayLoop: return fmt::format("the loop was stopped after {} turns", a);
    default: return fmt::format("{} at {}", name_of(found.kind), name);
    }
}

/// Either thread may be the one that noticed, so they are put in an order of their own.
void describe_race(const Capture& capture, const Event& more, Occurrence& found) {
    const auto& words = more.words;
    Party first = {found.thread, found.site, static_cast<AccessKind>(words[probe::OwnAccess])};
    Party second = {{found.thread.launch, words[probe::OtherBlock], words[probe::OtherThread]},
                    capture.sites[words[probe::OtherSite]],
                    static_cast<AccessKind>(words[probe::OtherAccess])};
    const auto rank = [](const Party& party) {
        return std::tuple(party.access != AccessKind::Write, party.access != AccessKind::Read,
                          party.site.file, party.site.line, party.thread);
    };
    if (rank(second) < rank(first)) std::swap(first, second);

    const auto deed = [&](const Party& party) {
        constexpr std::array verbs = {"reads", "writes", "atomically updates"};
        return fmt::format("thread {} {} it at {}:{}", index_in_launch(capture, party.thread),
                           verbs.at(static_cast<std::size_t>(party.access)),
                           std::filesystem::path(party.site.file).filename().string(), party.site.line);
    };
    found.message = fmt::format("{}[{}]: {} and {}, with no {} between them", found.element->array,
                                found.element->index, deed(first), deed(second),
                                first.thread.block == second.thread.block ? "barrier" : "launch");
    found.site = first.site;
    found.thread = first.thread;
    second.index = index_in_launch(capture, second.thread);
    found.other = second;
}

} // namespace

std::string_view name_of(FindingKind kind) {
    constexpr std::array<std::string_view, probe::finding_kinds> names = {"nan",
                                                                          "inf",
                                                                          "negative",
                                                                          "self_intersection",
                                                                          "stack_overflow",
                                                                          "stack_underflow",
                                                                          "unset_read",
                                                                          "out_of_bounds",
                                                                          "check_failed",
                                                                          "runaway_loop",
                                                                          "race",
                                                                          "shape_dependent"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(AccessKind kind) {
    constexpr std::array<std::string_view, 3> names = {"read", "write", "atomic"};
    return names.at(static_cast<std::size_t>(kind));
}

Occurrence occurrence_at(const Capture& capture, const Track& track, std::size_t step) {
    const Event& event = track.events[step];
    Occurrence found{static_cast<FindingKind>(event.words[probe::Kind]), capture.sites[event.site], "",
                     track.thread};
    if (const std::uint32_t array = event.words[probe::ArrayName]; array != 0) {
        const std::uint32_t index = event.words[probe::A];
        found.element = {capture.sites[array - 1].name, found.kind == FindingKind::OutOfBounds
                                                            ? std::int64_t{static_cast<int>(index)}
                                                            : index};
    }
    const Event* more = step + 1 < track.events.size() ? &track.events[step + 1] : nullptr;
    if (found.element && more != nullptr && more->kind == EventKind::More && more->count == 0) {
        describe_race(capture, *more, found);
    } else {
        found.message = describe(found, event, step > 0 ? &track.events[step - 1] : nullptr);
    }
    return found;
}

std::uint64_t index_in_launch(const Capture& capture, const ThreadId& thread) {
    const Extent& block = capture.launches.at(thread.launch).block;
    return std::uint64_t{thread.block} * block[0] * block[1] * block[2] + thread.thread;
}

} // namespace raystack
