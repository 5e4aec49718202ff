#include "scene/declaration.h"

#include "support/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

bool has_type(const ParameterValue& value, ValueType type) {
    switch (type) {
    case ValueType::Flag: return std::holds_alternative<bool>(value);
    case ValueType::Integer: return std::holds_alternative<std::int64_t>(value);
    case ValueType::Number: return std::holds_alternative<float>(value);
    case ValueType::Vector2: return std::holds_alternative<Vec2>(value);
    case ValueType::Vector3:
    case ValueType::Rgb: return std::holds_alternative<Vec3>(value);
    case ValueType::Text:
    case ValueType::Choice:
    case ValueType::Reference: return std::holds_alternative<std::string>(value);
    case ValueType::Path: return std::holds_alternative<std::filesystem::path>(value);
    case ValueType::References: return std::holds_alternative<std::vector<Id>>(value);
    }
    return false;
}

bool accepts(const Declaration& declaration, const ParameterValue& value) {
    if (!has_type(value, declaration.type)) return false;
    if (declaration.type == ValueType::Choice)
        return std::ranges::count(declaration.choices, std::string_view(std::get<std::string>(value))) != 0;
    const auto within = [&](auto... numbers) {
        return (declaration.range.contains(static_cast<double>(numbers)) && ...);
    };
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return within(*integer);
    if (const auto* number = std::get_if<float>(&value)) return within(*number);
    if (const auto* pair = std::get_if<Vec2>(&value)) return within(pair->x, pair->y);
    if (const auto* triple = std::get_if<Vec3>(&value)) return within(triple->x, triple->y, triple->z);
    return true;
}

std::string bounds_of(const Range& range) {
    if (std::isinf(range.low)) return std::isinf(range.high) ? "" : fmt::format(" up to {}", range.high);
    if (std::isinf(range.high))
        return range.exclusive ? fmt::format(" above {}", range.low) : fmt::format(" from {} up", range.low);
    return range.exclusive ? fmt::format(" above {} and below {}", range.low, range.high)
                           : fmt::format(" from {} to {}", range.low, range.high);
}

struct Text {
    template <class Scalar>
    std::string operator()(Scalar scalar) const {
        return fmt::format("{}", scalar);
    }
    std::string operator()(Vec2 v) const { return fmt::format("[{}, {}]", v.x, v.y); }
    std::string operator()(Vec3 v) const { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }
    std::string operator()(const std::string& text) const { return '"' + text + '"'; }
    std::string operator()(const std::filesystem::path& path) const { return (*this)(path.string()); }
    std::string operator()(const std::vector<Id>& ids) const {
        return ids.empty() ? "[]" : fmt::format(R"(["{}"])", fmt::join(ids, R"(", ")"));
    }
};

} // namespace

std::string_view name_of(ItemKind kind) {
    constexpr std::array<std::string_view, 4> names{"texture", "material", "mesh", "node"};
    return names.at(static_cast<std::size_t>(kind));
}

bool Range::contains(double number) const {
    return std::isfinite(number) &&
           (exclusive ? low < number && number < high : low <= number && number <= high);
}

std::string Declaration::expectation() const {
    switch (type) {
    case ValueType::Flag: return "true or false";
    case ValueType::Integer: return "a whole number" + bounds_of(range);
    case ValueType::Number: return "a number" + bounds_of(range);
    case ValueType::Vector2: return "two numbers" + bounds_of(range);
    case ValueType::Vector3:
    case ValueType::Rgb: return "three numbers" + bounds_of(range);
    case ValueType::Text: return "text";
    case ValueType::Choice: return fmt::format("one of {}", fmt::join(choices, ", "));
    case ValueType::Path: return "a path";
    case ValueType::Reference: return fmt::format("a {} id", name_of(refers_to.value()));
    case ValueType::References: return fmt::format("a list of {} ids", name_of(refers_to.value()));
    }
    return {};
}

std::optional<std::string> Declaration::objection(const ParameterValue& value) const {
    if (accepts(*this, value)) return std::nullopt;
    return fmt::format("must be {}, not {}", expectation(), to_text(value));
}

void Declaration::check(const ParameterValue& value) const {
    if (const auto wrong = objection(value)) throw InputError(fmt::format(R"("{}" {})", key, *wrong));
}

std::string to_text(const ParameterValue& value) {
    return std::visit(Text{}, value);
}

} // namespace raystack
