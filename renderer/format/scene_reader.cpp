#include "format/scene_text.h"

#include "format/asset_paths.h"
#include "format/json_literal.h"
#include "format/json_tree.h"
#include "format/nearest_key.h"
#include "format/scene_limits.h"
#include "scene/hierarchy.h"
#include "scene/kernel_choice.h"
#include "scene/parameters.h"
#include "scene/validate.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace raystack {
namespace {

using Kind = JsonValue::Kind;

/// The keys of the lists, in the order of ItemKind.
constexpr std::array<std::string_view, 4> list_keys{"textures", "materials", "meshes", "nodes"};

std::string_view list_key(ItemKind kind) {
    return list_keys.at(static_cast<std::size_t>(kind));
}

/// The declared keys of `Owner`, after some others.
template <class Owner>
std::vector<KnownKey> keys_of(std::vector<KnownKey> keys = {}) {
    for (const Declaration& declared : parameters<Owner>()) keys.push_back({declared.key, declared.label});
    return keys;
}

class Reader {
public:
    Reader(std::string_view text, const std::filesystem::path& file)
        : file_(file), root_(parse_json(text, file)), paths_(file) {}

    Scene read() const {
        check_format();
        std::vector<KnownKey> keys{{"format"},      {"version"}, {"settings"},
                                   {"environment"}, {"pins"},    {"kernel"}};
        for (const std::string_view key : list_keys) keys.push_back({key});
        check_keys(root_, "the scene", keys);

        Scene scene{.settings = read_part<Settings>(root_, "settings").value_or(Settings{}),
                    .environment = read_part<Environment>(root_, "environment").value_or(Environment{}),
                    .textures = read_list<Texture>(ItemKind::Texture),
                    .materials = read_list<Material>(ItemKind::Material),
                    .meshes = read_list<Mesh>(ItemKind::Mesh),
                    .nodes = read_list<Node>(ItemKind::Node),
                    .pins = read_pins(),
                    .kernel = read_kernel()};
        try {
            validate(scene);
        } catch (const SceneError& error) {
            fail(locate(error.place()), error.cause());
        }
        check_depth(scene.nodes);
        return scene;
    }

private:
    [[noreturn]] void fail(const JsonValue& at, const std::string& cause) const {
        throw InputError(cause, file_, at.line);
    }

    [[noreturn]] void expected(const JsonValue& at, std::string_view what) const {
        fail(at, fmt::format(R"("{}" must be {}, not {})", at.key, what, excerpt(at)));
    }

    /// Ranges are checked as values are read, so what is left is in an item, or is the settings' camera.
    const JsonValue& locate(const SceneError::Place& place) const {
        const JsonValue* section = root_.find(place.kind ? list_key(*place.kind) : "settings");
        if (!section) return root_;
        const JsonValue& object = place.kind ? section->children.at(place.index) : *section;
        const JsonValue* member = object.find(place.key);
        return member ? *member : object;
    }

    void check_format() const {
        const JsonValue* format = root_.find("format");
        if (!format || format->text != scene_format_name)
            fail(format ? *format : root_,
                 fmt::format(R"(not a RayStack scene: it lacks "format": "{}")", scene_format_name));

        const JsonValue* version = root_.find("version");
        if (!version) fail(*format, fmt::format(R"("version": {} is missing)", scene_format_version));
        const auto number = std::get<std::int64_t>(to_value(*version, ValueType::Integer).value_or(0));
        if (number < 1) expected(*version, "a whole number from 1 up");
        if (number > scene_format_version)
            fail(*version, fmt::format("this scene has format version {}, and this RayStack reads up to "
                                       "version {}; open it with a newer RayStack",
                                       number, scene_format_version));
    }

    void check_depth(const std::vector<Node>& nodes) const {
        if (nodes.size() <= deepest_node) return;
        const Hierarchy hierarchy = hierarchy_of(nodes);
        std::vector<std::size_t> depths(nodes.size(), 1);
        for (const std::size_t node : hierarchy.parents_first) {
            if (const auto parent = hierarchy.parents[node]) depths[node] += depths[*parent];
            if (depths[node] > deepest_node)
                fail(locate({ItemKind::Node, node, "parent"}),
                     fmt::format(R"(node "{}" is nested too deeply; the limit is {} levels)", nodes[node].id,
                                 deepest_node));
        }
    }

    void check_keys(const JsonValue& object, std::string_view where,
                    const std::vector<KnownKey>& known) const {
        for (const JsonValue& member : object.children) {
            if (std::ranges::find(known, std::string_view(member.key), &KnownKey::key) == known.end())
                fail(member, fmt::format(R"(unknown key "{}" in {}; the nearest valid key is "{}")",
                                         member.key, where, nearest_key(member.key, known)));
            if (const JsonValue* first = object.find(member.key); first != &member)
                fail(member,
                     fmt::format(R"("{}" is given twice, first on line {})", member.key, first->line));
        }
    }

    ParameterValue read_value(const JsonValue& json, const Declaration& declared) const {
        const std::optional<ParameterValue> value = to_value(json, declared.type);
        if (!value || declared.objection(*value)) expected(json, declared.expectation());
        if (declared.type != ValueType::Path) return *value;
        if (json.text.size() > longest_path)
            fail(json, fmt::format(R"("{}" is too long; the limit is {} bytes)", json.key, longest_path));
        // JSON takes the \t of "maps\tiles.png" for a tab.
        if (std::ranges::any_of(json.text, [](unsigned char letter) { return letter < ' '; }))
            fail(json, fmt::format(R"("{}" holds a control character; write paths with forward slashes)",
                                   json.key));
        return paths_.to_absolute(json.text);
    }

    template <class Owner>
    Owner read_parameters(const JsonValue& object) const {
        Owner owner;
        for (const JsonValue& member : object.children)
            if (const Parameter<Owner>* declared = find_parameter<Owner>(member.key))
                declared->assign(owner, read_value(member, *declared));
        return owner;
    }

    template <class Owner>
    std::optional<Owner> read_part(const JsonValue& parent, std::string_view key,
                                   const std::vector<KnownKey>& others = {}) const {
        const JsonValue* object = parent.find(key);
        if (!object) return std::nullopt;
        if (object->kind != Kind::Object) expected(*object, "an object in braces");
        check_keys(*object, fmt::format("the {}", key), keys_of<Owner>(others));
        return read_parameters<Owner>(*object);
    }

    template <class Item>
    Item read_item(const JsonValue& object) const {
        Item item = read_parameters<Item>(object);
        if (const JsonValue* id = object.find("id")) {
            if (id->kind != Kind::String) expected(*id, "text");
            item.id = id->text;
        }
        if constexpr (std::is_same_v<Item, Node>) {
            item.transform = read_parameters<Transform>(object);
            item.light = read_part<Light>(object, "light");
            item.camera = read_part<Camera>(object, "camera");
        }
        return item;
    }

    template <class Item>
    std::vector<Item> read_list(ItemKind kind) const {
        const JsonValue* list = root_.find(list_key(kind));
        if (!list) return {};
        if (list->kind != Kind::Array) expected(*list, "a list in square brackets");

        std::vector<KnownKey> keys = keys_of<Item>({{"id"}});
        if (kind == ItemKind::Node) {
            keys = keys_of<Transform>(std::move(keys));
            keys.insert(keys.end(), {{"light"}, {"camera"}});
        }
        const std::string where = fmt::format("a {}", name_of(kind));
        std::vector<Item> items;
        items.reserve(list->children.size());
        for (const JsonValue& object : list->children) {
            if (object.kind != Kind::Object)
                fail(object,
                     fmt::format(R"("{}" must hold objects in braces, not {})", list->key, excerpt(object)));
            check_keys(object, where, keys);
            items.push_back(read_item<Item>(object));
        }
        return items;
    }

    Kernel read_kernel() const {
        Kernel kernel = read_part<Kernel>(root_, "kernel", {{"parameters"}}).value_or(Kernel{});
        const JsonValue* section = root_.find("kernel");
        const JsonValue* values = section ? section->find("parameters") : nullptr;
        if (!values) return kernel;
        if (values->kind != Kind::Object) expected(*values, "an object in braces");
        for (const JsonValue& member : values->children) {
            std::optional<ParameterValue> value;
            for (const ValueType type : kernel_value_types)
                if (!value) value = to_value(member, type);
            if (!value) expected(member, "true, false, a number or three numbers");
            if (!kernel.values.emplace(member.key, to_kernel_value(*value)).second)
                fail(member, fmt::format(R"("{}" is given twice)", member.key));
        }
        return kernel;
    }

    Pins read_pins() const {
        const JsonValue* list = root_.find("pins");
        if (!list) return {};
        constexpr std::string_view form = "a list of pixels, such as [[480, 270]]";
        if (list->kind != Kind::Array) expected(*list, form);
        const auto coordinate = [&](const JsonValue& pin, std::size_t axis) {
            const bool is_pair = pin.kind == Kind::Array && pin.children.size() == 2;
            const auto value = is_pair ? to_value(pin.children[axis], ValueType::Integer) : std::nullopt;
            const std::int64_t number = value ? std::get<std::int64_t>(*value) : -1;
            if (number < 0 || !std::in_range<int>(number))
                fail(pin, fmt::format(R"("pins" must be {}, but holds {})", form, excerpt(pin)));
            return static_cast<int>(number);
        };
        Pins pins;
        for (const JsonValue& pin : list->children) pins.push_back({coordinate(pin, 0), coordinate(pin, 1)});
        return pins;
    }

    std::filesystem::path file_;
    JsonValue root_;
    AssetPaths paths_;
};

} // namespace

Scene parse_scene(std::string_view text, const std::filesystem::path& file) {
    return Reader(text, file).read();
}

} // namespace raystack
