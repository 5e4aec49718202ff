#include "import/gltf/plain_json.h"

#include "import/text.h"
#include "scene/limits.h"
#include "support/error.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace raystack::gltf {
namespace {

using Tree = nlohmann::json;

enum class Kind { Any, Index, Size, Number, Flag, Text, Object, Indices, Numbers, Objects, Texts, IndexMap };

/// Of the properties that are read. "parent.key" is for a key that means something else elsewhere.
Kind kind_of(const std::string& parent, const std::string& key) {
    static const auto kinds = [] {
        std::map<std::string, Kind> table;
        const auto add = [&](Kind kind, std::string_view keys) {
            while (!keys.empty()) table[std::string(take_word(keys))] = kind;
        };
        add(Kind::Index,
            "buffer bufferView camera index primitives.indices light material mesh mode sampler scene "
            "source texCoord wrapS wrapT componentType");
        add(Kind::Size, "byteLength byteOffset byteStride count");
        add(Kind::Number,
            "alphaCutoff emissiveStrength glossinessFactor innerConeAngle intensity ior metallicFactor "
            "normalTexture.scale outerConeAngle roughnessFactor thicknessFactor transmissionFactor "
            "KHR_materials_specular.specularFactor KHR_texture_transform.rotation");
        add(Kind::Flag, "doubleSided normalized");
        add(Kind::Text, "alphaMode uri");
        add(Kind::Object,
            "extensions pbrMetallicRoughness sparse baseColorTexture emissiveTexture normalTexture "
            "metallicRoughnessTexture transmissionTexture diffuseTexture");
        add(Kind::Indices, "children scenes.nodes");
        add(Kind::Numbers, "baseColorFactor color diffuseFactor emissiveFactor matrix offset nodes.rotation "
                           "nodes.scale translation weights KHR_texture_transform.scale");
        add(Kind::Objects,
            "accessors buffers bufferViews cameras images lights materials meshes .nodes primitives "
            "samplers scenes targets textures");
        add(Kind::Texts, "extensionsRequired extensionsUsed");
        add(Kind::IndexMap, "attributes");
        return table;
    }();
    if (parent == "extensions") return Kind::Object;
    auto found = kinds.find(parent + "." + key);
    if (found == kinds.end()) found = kinds.find(key);
    return found != kinds.end() ? found->second : Kind::Any;
}

/// What the value should have been, or null if it is that. "2.0" is a whole number too, and becomes "2".
const char* mend(Tree& value, Kind kind) {
    const auto each = [&](bool is_container, Kind item_kind, const char* expectation) -> const char* {
        if (!is_container) return expectation;
        for (Tree& item : value)
            if (mend(item, item_kind) != nullptr) return expectation;
        return nullptr;
    };
    switch (kind) {
    case Kind::Any: return nullptr;
    case Kind::Number: return value.is_number() ? nullptr : "a number";
    case Kind::Flag: return value.is_boolean() ? nullptr : "true or false";
    case Kind::Text: return value.is_string() ? nullptr : "text";
    case Kind::Object: return value.is_object() ? nullptr : "an object";
    case Kind::Indices: return each(value.is_array(), Kind::Index, "a list of indices");
    case Kind::Numbers: return each(value.is_array(), Kind::Number, "a list of numbers");
    case Kind::Objects: return each(value.is_array(), Kind::Object, "a list of objects");
    case Kind::Texts: return each(value.is_array(), Kind::Text, "a list of names");
    case Kind::IndexMap: return each(value.is_object(), Kind::Index, "an object of indices");
    case Kind::Index:
    case Kind::Size: break;
    }
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number != std::floor(number) || number >= (kind == Kind::Index ? 0x1p31 : 0x1p63))
        return "a whole number from 0 up";
    value = static_cast<std::uint64_t>(number);
    return nullptr;
}

/// `name` is the key of the object, or of the list that it is in.
void check_object(Tree& object, const std::string& name, const std::string& place, PlainJson& plain) {
    object.erase("extras");
    std::erase_if(object.get_ref<Tree::object_t&>(),
                  [](const auto& entry) { return entry.second.is_null(); });
    for (auto& [key, value] : object.get_ref<Tree::object_t&>()) {
        if (name == "extensions") plain.extensions.insert(key);
        const Kind kind = kind_of(name, key);
        if (name == "extensions" ? !is_supported(key) : name.empty() && kind == Kind::Any) continue;
        if (const char* expectation = mend(value, kind))
            throw InputError(fmt::format("{}/{} must be {}", place, key, expectation));
        if (value.is_object()) check_object(value, key, fmt::format("{}/{}", place, key), plain);
        for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
            if (value[i].is_object())
                check_object(value[i], key, fmt::format("{}/{}/{}", place, key, i), plain);
    }
    if (name == "primitives" && object.contains("indices")) {
        object["extras"]["indices"] = object["indices"];
        object.erase("indices");
    }
}

/// Before parsing, since all that walks the tree is recursive.
void require_shallow(std::string_view text) {
    std::int64_t depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '\\') ++i;
        if (letter == '"') in_string = !in_string;
        if (in_string) continue;
        if ((letter == ']' || letter == '}') && depth > 0) --depth;
        if (letter == '[' || letter == '{') limits::require(++depth, limits::record_depth, "levels of JSON");
    }
}

Tree parse_tree(std::string_view text) try {
    require_shallow(text);
    return Tree::parse(text.data(), text.data() + text.size());
} catch (const Tree::exception& error) {
    const std::string_view message = error.what(); // it may end by quoting a whole data URI
    const std::string_view cause =
        message.substr(0, message.find("; last read")).substr(message.find("] ") + 2);
    throw InputError("cannot read it as glTF: " + to_utf8(std::string(cause)));
}

void require_version_2(Tree& root) {
    if (!root.is_object() || !root["asset"].is_object() || root["asset"]["version"].is_null())
        throw InputError(R"(it is not glTF 2.0, which has an "asset" with a "version")");
    Tree& version = root["asset"]["version"];
    const std::string text = version.is_string() ? version.get<std::string>() : version.dump();
    if (!text.starts_with('2'))
        throw InputError(fmt::format("this is glTF {}, and only 2.0 is supported", text));
    version = text;
}

std::vector<Resource> take_resources(Tree& root, const char* key) {
    std::vector<Resource> resources;
    for (Tree& item : root[key])
        resources.push_back({item["name"].is_string() ? item["name"].get<std::string>() : "",
                             item.value("uri", ""), item.value("byteLength", std::size_t{0}),
                             item.value("bufferView", -1)});
    root.erase(key);
    return resources;
}

} // namespace

bool is_supported(std::string_view extension) {
    constexpr std::array<std::string_view, 11> supported{"KHR_draco_mesh_compression",
                                                         "KHR_lights_punctual",
                                                         "KHR_materials_emissive_strength",
                                                         "KHR_materials_ior",
                                                         "KHR_materials_pbrSpecularGlossiness",
                                                         "KHR_materials_specular",
                                                         "KHR_materials_transmission",
                                                         "KHR_materials_unlit",
                                                         "KHR_materials_volume",
                                                         "KHR_mesh_quantization",
                                                         "KHR_texture_transform"};
    return std::ranges::count(supported, extension) != 0;
}

PlainJson make_plain(std::string_view text) {
    Tree root = parse_tree(text);
    require_version_2(root);
    PlainJson plain{.has_animations = !root["animations"].empty(), .has_skins = !root["skins"].empty()};
    root.erase("animations");
    root.erase("skins");
    check_object(root, "", "", plain);
    for (const Tree& name : root["extensionsUsed"]) plain.extensions.insert(name.get<std::string>());
    for (const Tree& name : root["extensionsRequired"])
        plain.required_extensions.insert(name.get<std::string>());
    plain.buffers = take_resources(root, "buffers");
    plain.images = take_resources(root, "images");
    plain.text = root.dump();
    return plain;
}

} // namespace raystack::gltf
