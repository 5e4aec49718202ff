// What is known about a parameter, whichever struct it belongs to.
#pragma once

#include "scene/scene.h"

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace raystack {

/// The value of any parameter. ValueType says which alternative a parameter takes.
using ParameterValue =
    std::variant<bool, std::int64_t, float, Vec2, Vec3, std::string, std::filesystem::path, std::vector<Id>>;

enum class ValueType {
    Flag,      ///< bool
    Integer,   ///< std::int64_t
    Number,    ///< float
    Vector2,   ///< Vec2
    Vector3,   ///< Vec3
    Rgb,       ///< Vec3, a linear colour
    Text,      ///< std::string
    Choice,    ///< std::string, the name of a choice
    Path,      ///< std::filesystem::path
    Reference, ///< std::string, an id or empty
    References ///< std::vector<Id>
};

/// What a change puts out of date. Each includes those before it.
enum class Invalidates {
    Display,   ///< only how things are shown; the film stays
    Shading,   ///< the film, and the tables of materials and lights
    Placement, ///< the instances, and so the top level of the BVH
    Geometry   ///< a mesh's triangles
};

enum class ItemKind { Texture, Material, Mesh, Node };

enum class FileKind { Image, Model, ImageOrModel, Source };

/// "texture", "material", "mesh" or "node".
std::string_view name_of(ItemKind kind);

/// The bounds of a number, or of each component of a vector. Only finite numbers are ever within them.
struct Range {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    bool exclusive = false; ///< the bounds themselves are outside

    bool contains(double number) const;
    bool operator==(const Range&) const = default;
};

struct Declaration {
    std::string_view key; ///< in files, and the field's name
    std::string_view label;
    std::string_view help;
    ValueType type = ValueType::Flag;
    Invalidates invalidates = Invalidates::Shading;
    Range range;
    std::string_view unit;
    std::vector<std::string_view> choices; ///< in the order of the enum
    std::optional<ItemKind> refers_to;

    std::string_view heading;             ///< that a form shows it under
    double step = 0.1;                    ///< what a drag snaps to, and covers in ten pixels
    std::string_view condition;           ///< when it has an effect, if not always: "Only a spot has a cone."
    FileKind file_kind = FileKind::Image; ///< of a path

    /// What a value must be: "a whole number from 1 to 64", "one of path, whitted".
    std::string expectation() const;

    /// What is wrong with a value, if anything: "must be a whole number from 1 to 64, not 0".
    std::optional<std::string> objection(const ParameterValue& value) const;

    /// Throws the objection as an InputError that names the key.
    void check(const ParameterValue& value) const;
};

/// A value as a message or a file shows it. Floats take the shortest form that reads back to the same bits.
std::string to_text(const ParameterValue& value);

} // namespace raystack
