#include "edit/import.h"

#include "compile/camera.h"
#include "edit/fragment.h"
#include "edit/items.h"

namespace raystack {

Imported import_scene(Scene& scene, Scene other, const std::string& name) {
    Imported imported;
    if (!active_camera(scene) && active_camera(other)) {
        for (Node& node : other.nodes) node.camera.reset();
        imported.omissions.emplace_back(
            "its cameras are left out: this scene has none, so the first would have taken over the render");
    }
    if (other.settings.auto_exposure && !scene.settings.auto_exposure &&
        std::ranges::any_of(other.nodes, [](const Node& node) { return node.light.has_value(); }))
        imported.omissions.emplace_back(
            "its automatic exposure is left out, so its lights may be too bright or too dim for this scene");

    Node group{.id = "group", .name = name};
    Namer(other.nodes).christen(group);
    for (Node& node : other.nodes)
        if (node.parent.empty()) node.parent = group.id;
    other.nodes.insert(other.nodes.begin(), group);
    imported.group = merge_scene(scene, std::move(other)).front();
    return imported;
}

} // namespace raystack
