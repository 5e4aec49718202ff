#include "edit/delta.h"

#include "scene/id_table.h"
#include "scene/identical.h"
#include "support/error.h"

#include <fmt/core.h>

namespace raystack {
namespace {

/// Calls `visit(member of SceneDelta, member of Scene)` for each part that is made of parameters.
void for_each_part(auto visit) {
    visit(&SceneDelta::settings, &Scene::settings);
    visit(&SceneDelta::environment, &Scene::environment);
    visit(&SceneDelta::kernel, &Scene::kernel);
    visit(&SceneDelta::textures, &Scene::textures);
    visit(&SceneDelta::materials, &Scene::materials);
    visit(&SceneDelta::meshes, &Scene::meshes);
    visit(&SceneDelta::nodes, &Scene::nodes);
}

template <class Part>
std::optional<PartDelta<Part>> compare(const Part& before, const Part& after) {
    if (identical(before, after)) return {};
    return PartDelta<Part>{before, after};
}

/// Walks both lists, pairing items by id.
template <class Item>
ListDelta<Item> compare(const std::vector<Item>& before, const std::vector<Item>& after) {
    std::optional<IdTable> old_places; // made only if the lists fall out of step
    const auto is_still_to_come = [&](const Id& id, std::size_t from) {
        if (from == before.size()) return false;
        if (!old_places) old_places.emplace(before);
        return old_places->find(before, id) >= from;
    };

    ListDelta<Item> delta;
    for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
        const bool paired = i < before.size() && j < after.size() && before[i].id == after[j].id;
        const bool kept = paired && identical(before[i], after[j]);
        const bool removed = !paired && (j == after.size() || is_still_to_come(after[j].id, i));
        if (paired || removed) {
            if (!kept) delta.before.push_back({i, before[i]});
            ++i;
        }
        if (!removed) {
            if (!kept) delta.after.push_back({j, after[j]});
            ++j;
        }
    }
    return delta;
}

template <class Part>
Part patched(const Part& part, const std::optional<PartDelta<Part>>& delta) {
    return delta ? delta->after : part;
}

template <class Item>
std::vector<Item> patched(const std::vector<Item>& items, const ListDelta<Item>& delta) {
    const std::size_t size = items.size() - delta.before.size() + delta.after.size();
    std::vector<Item> result;
    result.reserve(size);
    auto leaving = delta.before.begin();
    auto coming = delta.after.begin();
    for (std::size_t source = 0; result.size() < size;) {
        if (coming != delta.after.end() && coming->index == result.size()) {
            result.push_back((coming++)->item);
        } else if (leaving != delta.before.end() && leaving->index == source) {
            ++leaving;
            ++source;
        } else {
            result.push_back(items[source++]);
        }
    }
    return result;
}

template <class Item>
bool renders_differently(const Item& before, Item after) {
    for (const Parameter<Item>& declared : parameters<Item>())
        if (declared.invalidates == Invalidates::Display) declared.assign(after, declared.get(before));
    return !identical(before, after);
}

template <class Part>
bool touches_film(const std::optional<PartDelta<Part>>& delta) {
    return delta && renders_differently(delta->before, delta->after);
}

template <class Item>
bool touches_film(const ListDelta<Item>& delta) {
    if (!delta.in_place()) return true;
    for (std::size_t i = 0; i < delta.before.size(); ++i)
        if (renders_differently(delta.before[i].item, delta.after[i].item)) return true;
    return false;
}

template <class Part>
void check(const Part& part) {
    for (const Parameter<Part>& declared : parameters<Part>())
        if (const auto objection = declared.objection(declared.get(part)))
            throw InputError(fmt::format("{} {}", declared.label, *objection));
    if constexpr (std::is_same_v<Part, Mesh>)
        if (part.shape == Shape::File && part.file.empty())
            throw InputError("a mesh that is not a built-in shape needs a model file; choose that first");
}

void check(const Node& node) {
    const auto& [translation, rotation, scale, shear] = node.transform;
    if (!is_finite(translation) || !is_finite(rotation) || !is_finite(scale) || !is_finite(shear))
        check(node.transform);
    if (node.light) check(*node.light);
    if (node.camera) check(*node.camera);
}

} // namespace

bool SceneDelta::empty() const {
    return !settings && !environment && textures.empty() && materials.empty() && meshes.empty() &&
           nodes.empty() && !pins && !kernel;
}

bool SceneDelta::changes_film() const {
    bool touched = false;
    for_each_part([&](auto change, auto) { touched = touched || touches_film(this->*change); });
    return touched;
}

SceneDelta difference(const Scene& before, const Scene& after) {
    SceneDelta delta;
    for_each_part([&](auto change, auto part) { delta.*change = compare(before.*part, after.*part); });
    if (before.pins != after.pins) delta.pins = {before.pins, after.pins};
    return delta;
}

SceneDelta reversed(SceneDelta delta) {
    for_each_part([&](auto change, auto) {
        auto& part = delta.*change;
        if constexpr (requires { part.before; })
            std::swap(part.before, part.after);
        else if (part)
            std::swap(part->before, part->after);
    });
    if (delta.pins) std::swap(delta.pins->before, delta.pins->after);
    return delta;
}

Scene applied(const Scene& scene, const SceneDelta& delta) {
    Scene result;
    for_each_part([&](auto change, auto part) { result.*part = patched(scene.*part, delta.*change); });
    result.pins = patched(scene.pins, delta.pins);
    return result;
}

void require_in_range(const SceneDelta& delta) {
    for_each_part([&](auto change, auto) {
        const auto& part = delta.*change;
        if constexpr (requires { part.after; }) {
            for (const auto& listed : part.after) check(listed.item);
        } else if (part) {
            check(part->after);
        }
    });
}

} // namespace raystack
