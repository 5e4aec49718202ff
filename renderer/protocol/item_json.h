// The parts of a scene as the values of a patch. scene_patch.h gives the notation.
#pragma once

#include "protocol/scene_patch.h"
#include "scene/identical.h"
#include "scene/kernel_choice.h"
#include "support/error.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystack::protocol {

using Json = nlohmann::json;

struct ValueWriter {
    Json operator()(bool flag) const { return flag; }
    Json operator()(std::int64_t integer) const { return integer; }
    Json operator()(float number) const { return bits_of(number); }
    Json operator()(Vec2 v) const { return {bits_of(v.x), bits_of(v.y)}; }
    Json operator()(Vec3 v) const { return {bits_of(v.x), bits_of(v.y), bits_of(v.z)}; }
    Json operator()(const std::filesystem::path& path) const { return (*this)(path.native()); }
    Json operator()(const std::string& text) const {
        if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
        return std::vector<std::uint8_t>(text.begin(), text.end());
    }
    Json operator()(const std::vector<Id>& ids) const {
        Json list = Json::array();
        for (const Id& id : ids) list.push_back((*this)(id));
        return list;
    }
};

/// The library's own `get` would cast any floating-point number, however large.
template <class Integer>
Integer read_whole(const Json& json) {
    if (!json.is_number_integer()) throw DeviceError("it has something else in place of a whole number");
    return json.get<Integer>();
}

inline std::string read_text(const Json& json) {
    if (json.is_string()) return json.get<std::string>();
    std::string text;
    for (const Json& byte : json.get_ref<const Json::array_t&>()) text += read_whole<char>(byte);
    return text;
}

inline ParameterValue read_value(const Json& json, ValueType type) {
    const auto component = [&](std::size_t i) { return float_from_bits(read_whole<U32>(json.at(i))); };
    switch (type) {
    case ValueType::Flag: return json.get<bool>();
    case ValueType::Integer: return read_whole<std::int64_t>(json);
    case ValueType::Number: return float_from_bits(read_whole<U32>(json));
    case ValueType::Vector2: return Vec2{component(0), component(1)};
    case ValueType::Vector3:
    case ValueType::Rgb: return Vec3{component(0), component(1), component(2)};
    case ValueType::Path: return std::filesystem::path(read_text(json));
    case ValueType::Text:
    case ValueType::Choice:
    case ValueType::Reference: return read_text(json);
    case ValueType::References: break;
    }
    std::vector<Id> ids;
    for (const Json& id : json.get_ref<const Json::array_t&>()) ids.push_back(read_text(id));
    return ids;
}

template <class Item>
Json write_item(const Item& item) {
    static const Item defaults{};
    Json json = Json::object();
    for (const Parameter<Item>& declared : parameters<Item>())
        if (!declared.same(item, defaults))
            json[declared.key] = std::visit(ValueWriter{}, declared.get(item));
    if constexpr (HasId<Item>) json["id"] = ValueWriter{}(item.id);
    if constexpr (HasAsset<Item>)
        if (item.asset) json["asset"] = item.asset->hash;
    if constexpr (std::is_same_v<Item, Node>) {
        json["transform"] = write_item(item.transform);
        if (item.light) json["light"] = write_item(*item.light);
        if (item.camera) json["camera"] = write_item(*item.camera);
    }
    if constexpr (std::is_same_v<Item, Kernel>) {
        json["allowed"] = item.allowed;
        Json& values = json["values"] = Json::array();
        for (const auto& [name, value] : item.values)
            values.push_back({ValueWriter{}(name), value.index(), std::visit(ValueWriter{}, value)});
    }
    return json;
}

/// Ranges are not checked: the far end gets the scene that was sent, valid or not.
template <class Item>
Item read_item(const Json& json, const Assets& assets) {
    Item item;
    for (const auto& [key, written] : json.get_ref<const Json::object_t&>())
        if (const Parameter<Item>* declared = find_parameter<Item>(key)) {
            const ParameterValue value = read_value(written, declared->type);
            if (declared->type == ValueType::Choice) declared->check(value);
            declared->assign(item, value);
        }
    if constexpr (HasId<Item>) item.id = read_text(json.at("id"));
    if constexpr (HasAsset<Item>)
        if (json.contains("asset")) {
            const auto asset = assets.find(json.at("asset").get<std::string>());
            if (asset == assets.end() || !std::holds_alternative<decltype(item.asset)>(asset->second.asset))
                throw DeviceError("it uses an asset that was not sent");
            item.asset = std::get<decltype(item.asset)>(asset->second.asset);
        }
    if constexpr (std::is_same_v<Item, Node>) {
        item.transform = read_item<Transform>(json.at("transform"), assets);
        if (json.contains("light")) item.light = read_item<Light>(json.at("light"), assets);
        if (json.contains("camera")) item.camera = read_item<Camera>(json.at("camera"), assets);
    }
    if constexpr (std::is_same_v<Item, Kernel>) {
        item.allowed = json.at("allowed").get<bool>();
        for (const Json& entry : json.at("values")) {
            const auto type = read_whole<std::size_t>(entry.at(1));
            if (type >= kernel_value_types.size()) throw DeviceError("a kernel's value is of no known type");
            item.values[read_text(entry.at(0))] =
                to_kernel_value(read_value(entry.at(2), kernel_value_types[type]));
        }
    }
    return item;
}

} // namespace raystack::protocol
