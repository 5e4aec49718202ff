// Every parameter of a scene, declared once. Files, validation, the protocol and the editor work from these.
#pragma once

#include "scene/declaration.h"
#include "scene/scene.h"

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace raystack {

/// A field of `Owner`. Its default is `get(Owner{})`.
template <class Owner>
struct Parameter : Declaration {
    std::function<ParameterValue(const Owner&)> get;
    std::function<void(Owner&, const ParameterValue&)>
        assign; ///< of a value of the right type, in range or not
    /// Compares floats by their bits, so 0 differs from -0 and a NaN equals itself.
    std::function<bool(const Owner&, const Owner&)> same;
    /// Whether `condition` holds.
    std::function<bool(const Owner&)> applies = [](const Owner&) { return true; };

    /// Throws InputError, and changes nothing, unless the value passes `check`.
    void set(Owner& owner, const ParameterValue& value) const {
        check(value);
        assign(owner, value);
    }
};

template <class Owner>
using Parameters = std::vector<Parameter<Owner>>;

/// In the order that files and panels show them. Ids, assets and a node's parts are not parameters.
template <class Owner>
const Parameters<Owner>& parameters();

// clang-format off
template <> const Parameters<Settings>& parameters();
template <> const Parameters<Environment>& parameters();
template <> const Parameters<Kernel>& parameters();
template <> const Parameters<Texture>& parameters();
template <> const Parameters<Material>& parameters();
template <> const Parameters<Mesh>& parameters();
template <> const Parameters<Node>& parameters();
template <> const Parameters<Transform>& parameters();
template <> const Parameters<Light>& parameters();
template <> const Parameters<Camera>& parameters();
// clang-format on

/// Null if there is no such key.
template <class Owner>
const Parameter<Owner>* find_parameter(std::string_view key) {
    for (const Parameter<Owner>& candidate : parameters<Owner>())
        if (candidate.key == key) return &candidate;
    return nullptr;
}

/// For a key that the program itself spells: `parameter<Settings>("tone_map").set(settings, name)`.
template <class Owner>
const Parameter<Owner>& parameter(std::string_view key) {
    if (const Parameter<Owner>* found = find_parameter<Owner>(key)) return *found;
    throw std::out_of_range("no parameter has the key " + std::string(key));
}

} // namespace raystack
