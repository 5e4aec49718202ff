#include "format/json_literal.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace raystack {
namespace {

using Kind = JsonValue::Kind;

/// Straight from the digits: going through a double would round some floats twice.
template <class Number>
std::optional<Number> to_number(const JsonValue& json) {
    Number number{};
    const char* const digits = json.text.data();
    if (json.kind == Kind::Number &&
        std::from_chars(digits, digits + json.text.size(), number).ec == std::errc())
        return number;
    return std::nullopt;
}

std::optional<float> to_float(const JsonValue& json) {
    if (const auto number = to_number<float>(json)) return number;
    // A script that computes in doubles may write 1e-60 for zero.
    const auto wide = to_number<double>(json);
    return wide && std::abs(*wide) < 1 ? std::optional(static_cast<float>(*wide)) : std::nullopt;
}

std::optional<ParameterValue> to_integer(const JsonValue& json) {
    const auto number = to_number<double>(json);
    if (!number || std::abs(*number) > 0x1p53 || std::floor(*number) != *number) return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

std::optional<ParameterValue> to_vector(const JsonValue& json, std::size_t size) {
    if (json.kind != Kind::Array || json.children.size() != size) return std::nullopt;
    std::array<float, 3> v{};
    for (std::size_t i = 0; i < size; ++i) {
        const auto component = to_float(json.children[i]);
        if (!component) return std::nullopt;
        v[i] = *component;
    }
    return size == 2 ? ParameterValue(Vec2{v[0], v[1]}) : ParameterValue(Vec3{v[0], v[1], v[2]});
}

std::optional<ParameterValue> to_ids(const JsonValue& json) {
    if (json.kind != Kind::Array) return std::nullopt;
    std::vector<Id> ids;
    for (const JsonValue& child : json.children) {
        if (child.kind != Kind::String) return std::nullopt;
        ids.push_back(child.text);
    }
    return ids;
}

} // namespace

std::optional<ParameterValue> to_value(const JsonValue& json, ValueType type) {
    const auto given = [&](Kind kind, ParameterValue value) {
        return json.kind == kind ? std::optional(std::move(value)) : std::nullopt;
    };
    switch (type) {
    case ValueType::Flag: return given(Kind::Boolean, json.text == "true");
    case ValueType::Integer: return to_integer(json);
    case ValueType::Number: return to_float(json);
    case ValueType::Vector2: return to_vector(json, 2);
    case ValueType::Vector3:
    case ValueType::Rgb: return to_vector(json, 3);
    case ValueType::Text:
    case ValueType::Choice:
    case ValueType::Reference: return given(Kind::String, json.text);
    case ValueType::Path: return given(Kind::String, std::filesystem::path(json.text));
    case ValueType::References: return to_ids(json);
    }
    return std::nullopt;
}

std::string excerpt(const JsonValue& json) {
    if (json.kind == Kind::Object) return "{...}";
    if (json.kind == Kind::String) return to_text(json.text);
    if (json.kind != Kind::Array) return json.text;

    constexpr std::size_t most = 6;
    std::string text = "[";
    for (std::size_t i = 0; i < std::min(json.children.size(), most); ++i) {
        if (i > 0) text += ", ";
        text += json.children[i].kind == Kind::Array ? "[...]" : excerpt(json.children[i]);
    }
    return text + (json.children.size() > most ? ", ...]" : "]");
}

} // namespace raystack
