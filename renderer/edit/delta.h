// What an edit changed. It holds only the items concerned, so a long history of a large scene stays small.
#pragma once

#include "scene/declaration.h"
#include "scene/scene.h"

#include <optional>
#include <vector>

namespace raystack {

template <class Item>
struct Listed {
    std::size_t index = 0;
    Item item;
};

/// An item that was changed is in both lists. Each is in ascending order.
template <class Item>
struct ListDelta {
    std::vector<Listed<Item>> before; ///< by index in the old list
    std::vector<Listed<Item>> after;  ///< by index in the new list

    bool empty() const { return before.empty() && after.empty(); }

    /// No item came, went or moved, so `before` and `after` pair up.
    bool in_place() const {
        if (before.size() != after.size()) return false;
        for (std::size_t i = 0; i < before.size(); ++i)
            if (before[i].index != after[i].index || before[i].item.id != after[i].item.id) return false;
        return true;
    }
};

template <class Part>
struct PartDelta {
    Part before;
    Part after;
};

struct SceneDelta {
    std::optional<PartDelta<Settings>> settings;
    std::optional<PartDelta<Environment>> environment;
    ListDelta<Texture> textures;
    ListDelta<Material> materials;
    ListDelta<Mesh> meshes;
    ListDelta<Node> nodes;
    std::optional<PartDelta<Pins>> pins;
    std::optional<PartDelta<Kernel>> kernel;

    bool empty() const;

    /// Whether the film is out of date, going by what the changed parameters are declared to invalidate.
    bool changes_film() const;
};

SceneDelta difference(const Scene& before, const Scene& after);

/// The delta that undoes this one.
SceneDelta reversed(SceneDelta delta);

/// `scene` is the one that the delta starts from.
Scene applied(const Scene& scene, const SceneDelta& delta);

/// Throws InputError if the delta brings in a value that its declaration refuses. References are not
/// followed.
void require_in_range(const SceneDelta& delta);

} // namespace raystack
