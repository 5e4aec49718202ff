// The notation of the tables in parameters.cpp.
#pragma once

#include "scene/parameters.h"

#include <algorithm>
#include <array>
#include <bit>
#include <type_traits>
#include <utility>

namespace raystack {

/// Builds the Parameter for a member. The member's type decides the ValueType, unless a later call refines
/// it.
template <class Owner>
class Field {
public:
    template <class Member>
        requires(!std::is_enum_v<Member>)
    Field(Member Owner::* member, const char* key, const char* label, Invalidates invalidates,
          const char* help)
        : parameter_{{key, label, help, type_of<Member>(), invalidates}} {
        compare(member);
        if (parameter_.type == ValueType::Integer) parameter_.step = 1;
        using Held = std::conditional_t<type_of<Member>() == ValueType::Integer, std::int64_t, Member>;
        parameter_.get = [member](const Owner& owner) {
            return ParameterValue(std::in_place_type<Held>, owner.*member);
        };
        parameter_.assign = [member](Owner& owner, const ParameterValue& value) {
            owner.*member = static_cast<Member>(std::get<Held>(value));
        };
    }

    /// An enum, with a name for each of its values in order.
    template <class Enum>
    Field(Enum Owner::* member, const char* key, const char* label, Invalidates invalidates, const char* help,
          const std::vector<std::string_view>& names)
        : parameter_{{key, label, help, ValueType::Choice, invalidates}} {
        compare(member);
        parameter_.choices = names;
        parameter_.get = [member, names](const Owner& owner) {
            return ParameterValue(std::string(names.at(static_cast<std::size_t>(owner.*member))));
        };
        parameter_.assign = [member, names](Owner& owner, const ParameterValue& value) {
            const auto name = std::ranges::find(names, std::string_view(std::get<std::string>(value)));
            owner.*member = static_cast<Enum>(name - names.begin());
        };
    }

    Field& from(double low, double high = Range{}.high) {
        parameter_.range = {low, high};
        return *this;
    }
    Field& above(double low, double below = Range{}.high) {
        parameter_.range = {low, below, true};
        return *this;
    }
    Field& in(std::string_view unit) {
        parameter_.unit = unit;
        return *this;
    }
    Field& degrees() { return in("degrees").by(5); }
    Field& by(double step) {
        parameter_.step = step;
        return *this;
    }
    /// The fields that follow share the heading, until one has another.
    Field& under(std::string_view heading) {
        parameter_.heading = heading;
        return *this;
    }
    Field& only_if(bool (*applies)(const Owner&), std::string_view condition) {
        parameter_.applies = applies;
        parameter_.condition = condition;
        return *this;
    }
    Field& names(FileKind kind) {
        parameter_.file_kind = kind;
        return *this;
    }
    Field& rgb() {
        parameter_.type = ValueType::Rgb;
        return *this;
    }
    Field& refers_to(ItemKind kind) {
        if (parameter_.type == ValueType::Text) parameter_.type = ValueType::Reference;
        parameter_.refers_to = kind;
        return *this;
    }

    const Parameter<Owner>& parameter() const { return parameter_; }

private:
    template <class Member>
    void compare(Member Owner::* member) {
        parameter_.same = [member](const Owner& a, const Owner& b) {
            using Bytes = std::array<char, sizeof(Member)>;
            if constexpr (std::is_trivially_copyable_v<Member>)
                return std::bit_cast<Bytes>(a.*member) == std::bit_cast<Bytes>(b.*member);
            else
                return a.*member == b.*member;
        };
    }

    template <class Member>
    static constexpr ValueType type_of() {
        if (std::is_same_v<Member, bool>) return ValueType::Flag;
        if (std::is_integral_v<Member>) return ValueType::Integer;
        if (std::is_same_v<Member, float>) return ValueType::Number;
        if (std::is_same_v<Member, Vec2>) return ValueType::Vector2;
        if (std::is_same_v<Member, Vec3>) return ValueType::Vector3;
        if (std::is_same_v<Member, std::filesystem::path>) return ValueType::Path;
        return std::is_same_v<Member, std::string> ? ValueType::Text : ValueType::References;
    }

    Parameter<Owner> parameter_;
};

template <class Owner>
Parameters<Owner> declare(std::initializer_list<Field<Owner>> fields) {
    Parameters<Owner> table;
    std::string_view heading;
    for (const Field<Owner>& field : fields) {
        if (!field.parameter().heading.empty()) heading = field.parameter().heading;
        table.emplace_back(field.parameter()).heading = heading;
    }
    return table;
}

} // namespace raystack
