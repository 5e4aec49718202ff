#include "analysis/value.h"

#include <fmt/format.h>

#include <bit>

namespace raystack {
namespace {

Scalar scalar_from(ScalarType type, std::uint64_t bits) {
    const auto low = static_cast<std::uint32_t>(bits);
    switch (type) {
    case ScalarType::Float: return std::bit_cast<float>(low);
    case ScalarType::Int: return std::int64_t{static_cast<std::int32_t>(low)};
    case ScalarType::Bool: return low != 0;
    case ScalarType::Double: return std::bit_cast<double>(bits);
    case ScalarType::Int64: return static_cast<std::int64_t>(bits);
    default: return bits;
    }
}

} // namespace

WatchedValue decode_value(const Capture& capture, const Event& event) {
    WatchedValue value{capture.sites[event.site]};
    if (event.type == ScalarType::Text) {
        value.components.emplace_back(capture.sites[event.words[0]].name);
        return value;
    }
    const bool wide = event.type >= ScalarType::Double;
    for (std::size_t i = 0; i < event.count; ++i) {
        const std::uint64_t bits =
            wide ? event.words[2 * i] | std::uint64_t{event.words[2 * i + 1]} << 32 : event.words[i];
        value.components.push_back(scalar_from(event.type, bits));
        value.bits.push_back(fmt::format("0x{:0{}x}", bits, wide ? 16 : 8));
    }
    return value;
}

std::string to_text(const Scalar& scalar) {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, scalar);
}

std::string to_text(const WatchedValue& value) {
    if (value.components.size() == 1) return to_text(value.components.front());
    std::vector<std::string> parts;
    parts.reserve(value.components.size());
    for (const Scalar& component : value.components) parts.push_back(to_text(component));
    return fmt::format("({})", fmt::join(parts, ", "));
}

std::string to_text(const Float3& vector) {
    return fmt::format("({}, {}, {})", vector[0], vector[1], vector[2]);
}

std::string to_short_text(float number) {
    return fmt::format("{:.4g}", number);
}

std::string to_short_text(const Float3& vector) {
    return fmt::format("({:.4g}, {:.4g}, {:.4g})", vector[0], vector[1], vector[2]);
}

} // namespace raystack
