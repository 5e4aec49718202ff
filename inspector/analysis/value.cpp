#include "analysis/value.h"

#include <raystack/probe/host/numbers.h>

#include <fmt/format.h>

#include <bit>

namespace raystack {
namespace {

void add_components(WatchedValue& value, const Event& event) {
    const bool wide = is_wide(event.type);
    const bool narrow = event.type == ScalarType::Half || event.type == ScalarType::BFloat16;
    for (std::size_t i = 0; i < event.count; ++i) {
        const std::uint64_t bits =
            wide ? event.words[2 * i] | std::uint64_t{event.words[2 * i + 1]} << 32 : event.words[i];
        value.components.push_back((event.unset >> i & 1) != 0 ? Scalar(Unset{})
                                                               : scalar_from(event.type, bits));
        value.bits.push_back(fmt::format("0x{:0{}x}", bits, wide ? 16 : (narrow ? 4 : 8)));
    }
}

} // namespace

Scalar scalar_from(ScalarType type, std::uint64_t bits) {
    const auto low = static_cast<std::uint32_t>(bits);
    const auto single = std::bit_cast<float>(low);
    switch (type) {
    case ScalarType::Float: return single;
    case ScalarType::Int: return std::int64_t{static_cast<std::int32_t>(low)};
    case ScalarType::Bool: return low != 0;
    case ScalarType::Double: return std::bit_cast<double>(bits);
    case ScalarType::Int64: return static_cast<std::int64_t>(bits);
    case ScalarType::Pointer: return Address{bits};
    case ScalarType::Half: return probe::half_from_bits(low);
    case ScalarType::BFloat16: return std::bit_cast<float>(low << 16);
    case ScalarType::Word:
        return low == 0x7fc00000U || (std::abs(single) > 1e-12F && std::abs(single) < 1e12F) ? Scalar(single)
                                                                                             : Scalar(bits);
    default: return bits;
    }
}

Scalar scalar_from(float number) {
    return bits_of(number) == probe::unset_word ? Scalar(Unset{}) : Scalar(number);
}

WatchedValue decode_value(const Capture& capture, const Event& event) {
    WatchedValue value{capture.sites[event.site]};
    if (event.kind == EventKind::Access) {
        value.site.name = fmt::format("{}[{}]", capture.sites[event.words[probe::AccessedArray]].name,
                                      event.words[probe::AccessedIndex]);
    }
    if (event.type == ScalarType::Text) {
        value.components.emplace_back(capture.sites[event.words[0]].name);
    } else {
        add_components(value, event);
    }
    return value;
}

WatchedValue decode_value(const Capture& capture, const Track& track, std::size_t step) {
    WatchedValue value = decode_value(capture, track.events[step]);
    value.step = step;
    for (++step; step < track.events.size() && track.events[step].kind == EventKind::More; ++step)
        add_components(value, track.events[step]);
    return value;
}

WatchedValue decode_floats(const Capture& capture, const Event& event, const char* name, int first,
                           int count) {
    Event part{.count = static_cast<std::uint8_t>(count), .site = event.site};
    for (int i = 0; i < count; ++i) {
        part.words[i] = event.words[first + i];
        if (part.words[i] == probe::unset_word) part.unset |= static_cast<std::uint8_t>(1U << i);
    }
    WatchedValue value = decode_value(capture, part);
    value.site.name = name;
    return value;
}

AccessKind access_kind(const Event& event) {
    return static_cast<AccessKind>(event.words[probe::HowAccessed]);
}

std::vector<WatchedValue> values_in(const Capture& capture, const Track& track) {
    std::vector<WatchedValue> values;
    std::vector<std::uint32_t> scopes;
    for (std::size_t step = 0; step < track.events.size(); ++step) {
        const Event& event = track.events[step];
        if (event.kind == EventKind::ScopeBegin) scopes.push_back(event.site);
        if (event.kind == EventKind::ScopeEnd && !scopes.empty()) scopes.pop_back();
        if (event.kind != EventKind::Value) continue;
        values.push_back(decode_value(capture, track, step));
        if (!scopes.empty()) values.back().scope = capture.sites[scopes.back()].name;
    }
    return values;
}

std::string to_text(const Scalar& scalar) {
    return std::visit(
        []<class T>(const T& held) -> std::string {
            if constexpr (std::is_same_v<T, Unset>) {
                return "unset";
            } else if constexpr (std::is_same_v<T, Address>) {
                return fmt::format("{:#x}", held.bits);
            } else {
                return fmt::format("{}", held);
            }
        },
        scalar);
}

std::string to_text(const WatchedValue& value) {
    if (value.components.size() == 1) return to_text(value.components.front());
    std::vector<std::string> parts;
    parts.reserve(value.components.size());
    for (const Scalar& component : value.components) parts.push_back(to_text(component));
    return fmt::format("({})", fmt::join(parts, ", "));
}

std::string to_text(const Float3& vector) {
    return to_text(
        WatchedValue{.components = {scalar_from(vector[0]), scalar_from(vector[1]), scalar_from(vector[2])}});
}

std::string to_short_text(float number) {
    return fmt::format("{:.4g}", number);
}

std::string to_short_text(const WatchedValue& value) {
    WatchedValue rounded{.components = value.components};
    for (Scalar& scalar : rounded.components)
        if (const float* number = std::get_if<float>(&scalar)) scalar = to_short_text(*number);
    return to_text(rounded);
}

std::string to_short_text(const Float3& vector) {
    return fmt::format("({:.4g}, {:.4g}, {:.4g})", vector[0], vector[1], vector[2]);
}

} // namespace raystack
