#include "scene/validate.h"

#include "scene/hierarchy.h"
#include "scene/parameters.h"
#include "scene/region.h"

#include <fmt/core.h>

#include <array>
#include <unordered_map>

namespace raystack {
namespace {

/// The part of a scene that is being checked.
struct Subject {
    std::string_view noun;
    std::optional<ItemKind> kind;
    std::size_t index = 0;
    std::string_view id;

    [[noreturn]] void fail(std::string_view key, std::string_view complaint) const {
        const std::string whose = id.empty() ? std::string(noun) : fmt::format(R"({} "{}")", noun, id);
        throw SceneError(fmt::format(R"({}: "{}" {})", whose, key, complaint), {kind, index, key});
    }
};

class Validator {
public:
    explicit Validator(const Scene& scene) : scene_(scene) {}

    void run() {
        collect_ids(ItemKind::Texture, scene_.textures);
        collect_ids(ItemKind::Material, scene_.materials);
        collect_ids(ItemKind::Mesh, scene_.meshes);
        collect_ids(ItemKind::Node, scene_.nodes);

        check({"settings"}, scene_.settings);
        check({"environment"}, scene_.environment);
        check({"kernel"}, scene_.kernel);
        check_all(ItemKind::Texture, scene_.textures);
        check_all(ItemKind::Material, scene_.materials);
        check_all(ItemKind::Mesh, scene_.meshes);
        check_all(ItemKind::Node, scene_.nodes);

        const Id& camera = scene_.settings.camera;
        if (!camera.empty() && !scene_.nodes[ids_of(ItemKind::Node).at(camera)].camera)
            Subject{"settings"}.fail("camera", fmt::format(R"(refers to "{}", which has no camera)", camera));
        if (const auto cycle = hierarchy_of(scene_.nodes).cycle)
            subject(ItemKind::Node, scene_.nodes, *cycle).fail("parent", "makes the node its own ancestor");
    }

private:
    using Indices = std::unordered_map<std::string_view, std::size_t>;

    Indices& ids_of(ItemKind kind) { return ids_.at(static_cast<std::size_t>(kind)); }

    template <class Item>
    static Subject subject(ItemKind kind, const std::vector<Item>& items, std::size_t index) {
        return {name_of(kind), kind, index, items[index].id};
    }

    template <class Item>
    void collect_ids(ItemKind kind, const std::vector<Item>& items) {
        ids_of(kind).reserve(items.size());
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (items[i].id.empty()) subject(kind, items, i).fail("id", "is missing");
            if (!ids_of(kind).emplace(items[i].id, i).second)
                subject(kind, items, i).fail("id", fmt::format("is taken by an earlier {}", name_of(kind)));
        }
    }

    void check_reference(const Subject& subject, const Declaration& declaration, const Id& id) {
        const ItemKind kind = declaration.refers_to.value();
        if (!id.empty() && !ids_of(kind).contains(id))
            subject.fail(declaration.key,
                         fmt::format(R"(refers to "{}", but no {} has that id)", id, name_of(kind)));
    }

    void check_value(const Subject& subject, const Declaration& declaration, const ParameterValue& value) {
        if (const auto objection = declaration.objection(value)) subject.fail(declaration.key, *objection);
        if (declaration.type == ValueType::Reference)
            check_reference(subject, declaration, std::get<Id>(value));
        if (declaration.type == ValueType::References)
            for (const Id& id : std::get<std::vector<Id>>(value)) check_reference(subject, declaration, id);
    }

    template <class Owner>
    void check(const Subject& subject, const Owner& owner) {
        for (const Parameter<Owner>& declared : parameters<Owner>())
            check_value(subject, declared, declared.get(owner));
        if constexpr (std::is_same_v<Owner, Node>) {
            check(subject, owner.transform);
            if (owner.light) check(subject, *owner.light);
            if (owner.camera) check(subject, *owner.camera);
        }
        if constexpr (std::is_same_v<Owner, Mesh>)
            if (owner.shape == Shape::File && owner.file.empty() && !owner.asset)
                subject.fail("file", R"(is missing; give a model file, or a built-in "shape")");
    }

    template <class Item>
    void check_all(ItemKind kind, const std::vector<Item>& items) {
        for (std::size_t i = 0; i < items.size(); ++i) check(subject(kind, items, i), items[i]);
    }

    const Scene& scene_;
    std::array<Indices, 4> ids_;
};

} // namespace

void validate(const Scene& scene) {
    Validator(scene).run();
}

void require_inside(const Settings& settings, int x, int y) {
    const Rect region = region_of(settings);
    if (region.contains(x, y)) return;
    if (Rect{0, 0, settings.width, settings.height}.contains(x, y))
        throw InputError(
            fmt::format("pixel {},{} is outside the region that is rendered, which runs from {},{} to {},{}",
                        x, y, region.x, region.y, region.x + region.width - 1, region.y + region.height - 1));
    throw InputError(fmt::format("pixel {},{} is outside the {}x{} image, which runs from 0,0 to {},{}", x, y,
                                 settings.width, settings.height, settings.width - 1, settings.height - 1));
}

} // namespace raystack
