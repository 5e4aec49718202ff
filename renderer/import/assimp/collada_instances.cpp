#include "import/assimp/collada_instances.h"

#include "import/node_graph.h"
#include "import/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack::assimp {
namespace {

using Xml = pugi::xml_node;

/// A material's URL, by the symbol that a mesh knows it by.
using Binding = std::map<std::string, std::string>;

void set_attribute(Xml element, const char* name, const std::string& value) {
    element.remove_attribute(name);
    element.append_attribute(name) = value.c_str();
}

bool is_identity(std::string_view matrix) {
    float entry = 0;
    for (int i = 0; take_number(matrix, entry); ++i)
        if (entry != (i % 5 == 0 ? 1.0F : 0.0F)) return false;
    return true;
}

/// Among the UV sets of those faces, or 0 if they have no such set.
int place_of_uv_set(Xml primitives, int set) {
    int place = 0;
    for (const Xml input : primitives.children("input")) {
        if (std::string_view(input.attribute("semantic").value()) != "TEXCOORD") continue;
        if (input.attribute("set").as_int() == set) return place;
        ++place;
    }
    return 0;
}

class InstanceResolver {
public:
    InstanceResolver(Xml collada, ModelBuilder& builder) : collada_(collada), builder_(builder) {
        for (const char* kind :
             {"geometry", "controller", "camera", "light", "material", "effect", "visual_scene", "node"})
            for (const Xml element : elements_named(collada, kind))
                by_url_[kind].emplace(std::string("#") + element.attribute("id").value(), element);
        for (const Xml node : elements_named(collada, "node")) // some exporters refer to nodes by name
            by_url_["node"].emplace(std::string("#") + node.attribute("name").value(), node);
    }

    bool run() {
        const Xml scene = chosen_scene();
        for (const Xml instance : elements_named(collada_, "instance_controller"))
            replace_controller(instance);
        for (const std::string kind : {"geometry", "camera", "light", "node"})
            for (const Xml instance : elements_named(collada_, "instance_" + kind))
                if (!target(kind, instance.attribute("url").value())) drop(instance);
        require_bounded_nodes(scene);
        const bool has_faces =
            std::ranges::any_of(elements_named(scene, "instance_geometry"), [&](Xml instance) {
                return !primitives_of(target("geometry", instance.attribute("url").value()).child("mesh"))
                            .empty();
            });
        bind_materials();
        lift_instanced_nodes();
        return has_faces;
    }

private:
    Xml target(const std::string& kind, const std::string& url) {
        const auto found = by_url_[kind].find(url);
        return found != by_url_[kind].end() ? found->second : Xml();
    }

    void drop(Xml instance) {
        builder_.warn(fmt::format("<{}> refers to {}, which is not in this file", instance.name(),
                                  quoted_word(instance.attribute("url").value())));
        instance.parent().remove_child(instance);
    }

    /// A file need not choose a scene, or have one.
    Xml chosen_scene() {
        const std::vector<Xml> scenes = elements_named(collada_, "visual_scene");
        if (scenes.size() > 1) builder_.leave_out("scenes other than the default one");
        Xml scene = target("visual_scene",
                           collada_.child("scene").child("instance_visual_scene").attribute("url").value());
        if (!scene && !scenes.empty()) scene = scenes.front();
        if (!scene) {
            scene = collada_.append_child("library_visual_scenes").append_child("visual_scene");
            for (const auto& [url, geometry] : by_url_["geometry"])
                set_attribute(scene.append_child("node").append_child("instance_geometry"), "url", url);
        }
        set_attribute(scene, "id", "raystack-scene");
        collada_.remove_child("scene");
        set_attribute(collada_.append_child("scene").append_child("instance_visual_scene"), "url",
                      "#raystack-scene");
        return scene;
    }

    /// With its geometry in the bind pose, which includes a matrix that Assimp leaves to the bones.
    void replace_controller(Xml instance) {
        std::string url = instance.attribute("url").value();
        if (const Xml skin = target("controller", url).child("skin")) {
            builder_.leave_out("skins (meshes keep their bind pose)");
            url = skin.attribute("source").value();
            if (const char* matrix = skin.child_value("bind_shape_matrix"); !is_identity(matrix)) {
                Xml holder = instance.parent().prepend_child("node");
                set_attribute(holder, "name", instance.parent().attribute("name").value());
                holder.append_child("matrix").text() = matrix;
                instance = holder.append_move(instance);
            }
        }
        if (const Xml morph = target("controller", url).child("morph")) {
            builder_.leave_out("morph targets");
            url = morph.attribute("source").value();
        }
        instance.set_name("instance_geometry");
        set_attribute(instance, "url", url);
    }

    void require_bounded_nodes(Xml scene) {
        std::map<Xml, std::string> names;
        std::set<std::string> taken;
        std::vector<Xml> nodes = elements_named(collada_, "node");
        nodes.push_back(scene);
        for (const Xml node : nodes) {
            std::string& name = names[node] = node.attribute("id").value();
            while (!taken.insert(name).second) name += fmt::format(" {}", names.size());
        }
        NodeGraph graph;
        for (const Xml node : nodes) {
            for (const Xml child : node.children("node")) graph[names[node]].push_back(names[child]);
            for (const Xml instance : node.children("instance_node"))
                graph[names[node]].push_back(names[target("node", instance.attribute("url").value())]);
        }
        require_bounded_tree(graph, names[scene]);
    }

    /// Assimp finds a node by its id only at the top of a library, and may take another of that name.
    void lift_instanced_nodes() {
        Xml library = collada_.prepend_child("library_nodes");
        std::map<Xml, std::string> lifted;
        for (const Xml instance : elements_named(collada_, "instance_node")) {
            const Xml node = target("node", instance.attribute("url").value());
            const auto entry = lifted.try_emplace(node, fmt::format("raystack-node-{}", lifted.size())).first;
            set_attribute(instance, "url", "#" + entry->second);
        }
        for (const auto& [node, id] : lifted) {
            Xml top =
                std::string_view(node.parent().name()) == "library_nodes" ? node : library.append_copy(node);
            if (!top.attribute("name")) set_attribute(top, "name", node.attribute("id").value());
            set_attribute(top, "id", id);
        }
    }

    /// Assimp mixes up the parts of a geometry whose instances differ in only some materials, and takes a
    /// symbol for a material's id if there is one. So each binding gets its own geometry, with ids as
    /// symbols.
    void bind_materials() {
        std::map<std::pair<std::string, Binding>, std::string> bound_urls;
        std::vector<std::pair<Xml, const Binding*>> geometries;
        std::set<std::string> used;
        for (const Xml instance : elements_named(collada_, "instance_geometry")) {
            const std::string url = instance.attribute("url").value();
            Xml geometry = target("geometry", url);
            const auto [entry, is_new] = bound_urls.try_emplace({url, rebind(instance, geometry)}, url);
            if (is_new && !used.insert(url).second) {
                geometry = geometry.parent().insert_copy_after(geometry, geometry);
                while (geometry.child("mesh").remove_child("source")) {
                } // the original's serve
                entry->second = fmt::format("{}-binding-{}", url, bound_urls.size());
                set_attribute(geometry, "id", entry->second.substr(1));
            }
            if (is_new) geometries.emplace_back(geometry, &entry->first.second);
            set_attribute(instance, "url", entry->second);
        }
        for (const auto& [geometry, binding] : geometries)
            for (const Xml primitives : primitives_of(geometry.child("mesh")))
                if (const auto bound = binding->find(primitives.attribute("material").value());
                    bound != binding->end())
                    set_attribute(primitives, "material", bound->second.substr(1));
    }

    /// Assimp ignores these bindings. It numbers UV sets in their order, and takes a texture's from the
    /// digits in its "texcoord". The first binding of a texture decides.
    void bind_uv_sets(Xml instance, Xml material, Xml primitives) {
        if (!primitives) return;
        const Xml effect = target("effect", material.child("instance_effect").attribute("url").value());
        for (const Xml use : instance.children("bind_vertex_input")) {
            const int place = place_of_uv_set(primitives, use.attribute("input_set").as_int());
            for (const Xml texture : elements_named(effect, "texture"))
                if (std::string_view(texture.attribute("texcoord").value()) ==
                    use.attribute("semantic").value())
                    set_attribute(texture, "texcoord", fmt::format("place{}", place));
        }
    }

    Binding rebind(Xml instance, Xml geometry) {
        Binding binding;
        for (const Xml material : elements_named(instance, "instance_material")) {
            const std::string symbol = material.attribute("symbol").value();
            std::string url = material.attribute("target").value();
            if (!url.starts_with('#')) url.insert(0, "#");
            const Xml primitives = geometry.child("mesh").find_child_by_attribute("material", symbol.c_str());
            if (primitives && !target("material", url))
                builder_.warn(fmt::format("the material {} is not in this file", quoted_word(url)));
            bind_uv_sets(material, target("material", url), primitives);
            set_attribute(material, "symbol", url.substr(1));
            binding[symbol] = url;
        }
        return binding;
    }

    Xml collada_;
    ModelBuilder& builder_;
    std::map<std::string, std::map<std::string, Xml>> by_url_; ///< for each kind of element
};

} // namespace

std::vector<Xml> elements_named(Xml root, std::string_view name) {
    std::vector<Xml> found;
    root.find_node([&](Xml node) {
        if (node.name() == name) found.push_back(node);
        return false;
    });
    return found;
}

std::vector<Xml> primitives_of(Xml mesh) {
    std::vector<Xml> found;
    for (const Xml child : mesh.children())
        if (child.child("p") || child.child("ph")) found.push_back(child);
    return found;
}

bool resolve_instances(Xml collada, ModelBuilder& builder) {
    return InstanceResolver(collada, builder).run();
}

} // namespace raystack::assimp
