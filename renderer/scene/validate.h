#pragma once

#include "scene/declaration.h"
#include "scene/scene.h"
#include "support/error.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace raystack {

/// Says where in the scene a mistake is, so that a reader can find the line.
class SceneError : public InputError {
public:
    struct Place {
        std::optional<ItemKind> kind; ///< none for the settings and the environment
        std::size_t index = 0;        ///< among the items of that kind
        std::string_view key;         ///< a declared key, or "id"
    };

    SceneError(const std::string& cause, const Place& place) : InputError(cause), place_(place) {}

    const Place& place() const { return place_; }

private:
    Place place_;
};

/// Throws SceneError at the first value out of range, missing or repeated id, dangling reference, or cycle
/// of parents. Assets need not be loaded.
void validate(const Scene& scene);

/// Throws InputError unless that pixel is inside the image, and inside its region.
void require_inside(const Settings& settings, int x, int y);

} // namespace raystack
