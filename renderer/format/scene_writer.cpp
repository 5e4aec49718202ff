#include "format/scene_text.h"

#include "format/asset_paths.h"
#include "scene/kernel_choice.h"
#include "scene/parameters.h"
#include "support/error.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystack {
namespace {

constexpr std::size_t line_width = 110;

/// An object's `"key": value` pairs.
using Members = std::vector<std::string>;

std::string json_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string member(std::string_view key, std::string_view value) {
    return fmt::format(R"("{}": {})", key, value);
}

/// An object that opens at `column` and fills as few lines as it can.
std::string filled(const Members& members, std::size_t column) {
    std::string text = "{";
    std::size_t used = column + 1;
    for (const std::string& next : members) {
        if (text.size() > 1) {
            const bool fits = used + next.size() + std::string_view(", },").size() <= line_width;
            text += fits ? ", " : ",\n" + std::string(column + 1, ' ');
            used = fits ? used + 2 : column + 1;
        }
        text += next;
        used += next.size();
    }
    return text + "}";
}

class Writer {
public:
    explicit Writer(const std::filesystem::path& file) : paths_(file) {}

    std::string write(const Scene& scene) {
        sections_ = {member("format", json_string(std::string(scene_format_name))),
                     member("version", std::to_string(scene_format_version))};
        add_section("settings", scene.settings);
        add_section("environment", scene.environment);
        add_section("kernel", scene.kernel);
        add_list("textures", scene.textures);
        add_list("materials", scene.materials);
        add_list("meshes", scene.meshes);
        add_list("nodes", scene.nodes);
        if (!scene.pins.empty()) sections_.push_back(member("pins", nlohmann::json(scene.pins).dump()));
        return fmt::format("{{\n  {}\n}}\n", fmt::join(sections_, ",\n  "));
    }

private:
    std::string literal(const ParameterValue& value) {
        if (const auto* text = std::get_if<std::string>(&value)) return json_string(*text);
        if (const auto* path = std::get_if<std::filesystem::path>(&value)) {
            const std::string& relative = paths_.to_relative(*path);
            std::string text = json_string(relative);
            if (nlohmann::json::parse(text) != relative)
                throw InputError(fmt::format("the path {} is not UTF-8; rename the file", text));
            return text;
        }
        if (const auto* ids = std::get_if<std::vector<Id>>(&value)) {
            std::vector<std::string> texts;
            std::ranges::transform(*ids, std::back_inserter(texts), json_string);
            return fmt::format("[{}]", fmt::join(texts, ", "));
        }
        return to_text(value);
    }

    /// Adds the parameters that differ from their defaults.
    template <class Owner>
    Members changed(const Owner& owner, Members members = {}) {
        static const Owner defaults{};
        for (const Parameter<Owner>& declared : parameters<Owner>())
            if (!declared.same(owner, defaults))
                members.push_back(member(declared.key, literal(declared.get(owner))));
        return members;
    }

    template <class Item>
    Members members_of(const Item& item) {
        Members members = changed(item, {member("id", json_string(item.id))});
        if constexpr (std::is_same_v<Item, Node>) {
            members = changed(item.transform, std::move(members));
            const auto add_part = [&](std::string_view key, const auto& part) {
                if (part)
                    members.push_back(member(key, fmt::format("{{{}}}", fmt::join(changed(*part), ", "))));
            };
            add_part("light", item.light);
            add_part("camera", item.camera);
        }
        return members;
    }

    template <class Owner>
    void add_section(std::string_view key, const Owner& owner) {
        Members members = changed(owner);
        if constexpr (std::is_same_v<Owner, Kernel>) {
            Members values;
            for (const auto& [name, value] : owner.values)
                values.push_back(json_string(name) + ": " + to_text(to_parameter_value(value)));
            if (!values.empty())
                members.push_back(member("parameters", fmt::format("{{{}}}", fmt::join(values, ", "))));
        }
        const std::string head = member(key, "");
        if (!members.empty()) sections_.push_back(head + filled(members, 2 + head.size()));
    }

    template <class Item>
    void add_list(std::string_view key, const std::vector<Item>& items) {
        if (items.empty()) return;
        std::vector<std::string> objects;
        objects.reserve(items.size());
        for (const Item& item : items) objects.push_back(filled(members_of(item), 4));
        sections_.push_back(member(key, fmt::format("[\n    {}\n  ]", fmt::join(objects, ",\n    "))));
    }

    AssetPaths paths_;
    Members sections_;
};

} // namespace

std::string format_scene(const Scene& scene, const std::filesystem::path& file) {
    return Writer(file).write(scene);
}

} // namespace raystack
