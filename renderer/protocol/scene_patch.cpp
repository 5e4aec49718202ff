#include "protocol/scene_patch.h"

#include "protocol/item_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace raystack::protocol {
namespace {

/// Calls `visit(path, member)` for each part of a scene.
void for_each_part(auto visit) {
    visit("/settings", &Scene::settings);
    visit("/environment", &Scene::environment);
    visit("/textures", &Scene::textures);
    visit("/materials", &Scene::materials);
    visit("/meshes", &Scene::meshes);
    visit("/nodes", &Scene::nodes);
}

void append(Json& patch, const char* verb, const std::string& path, Json value = {}) {
    Json& operation = patch.emplace_back();
    operation["op"] = verb;
    operation["path"] = path;
    if (!value.is_null()) operation["value"] = std::move(value);
}

Json empty_document() {
    Json document;
    for_each_part([&](std::string_view path, auto member) {
        const bool is_list = std::ranges::range<decltype(Scene().*member)>;
        document[path.substr(1)] = is_list ? Json::array() : Json::object();
    });
    return document;
}

template <class Item>
void diff(Json& patch, const std::string& path, const Item& from, const Item& to) {
    if (!same_item(from, to)) append(patch, "replace", path, write_item(to));
}

/// Items are paired by position from the front, and those of an unchanged tail from the back. So an edit,
/// or one run of additions or removals anywhere, costs only the items concerned.
template <class Item>
void diff(Json& patch, const std::string& path, const std::vector<Item>& from, const std::vector<Item>& to) {
    const std::size_t shorter = std::min(from.size(), to.size());
    const std::size_t growth = std::max(from.size(), to.size()) - shorter;
    // Each addition or removal shifts the tail. Past this many shifts, sending it again is quicker.
    constexpr std::size_t most_shifts = 10'000'000;
    std::size_t tail = 0;
    while (tail < shorter && same_item(from[from.size() - 1 - tail], to[to.size() - 1 - tail])) ++tail;
    if (tail * growth > most_shifts) tail = 0;

    const auto at = [&](std::size_t index) { return fmt::format("{}/{}", path, index); };
    const std::size_t paired = shorter - tail;
    for (std::size_t i = 0; i < paired; ++i)
        if (!same_item(from[i], to[i])) append(patch, "replace", at(i), write_item(to[i]));
    for (std::size_t i = from.size() - tail; i > paired; --i) append(patch, "remove", at(i - 1));
    for (std::size_t i = paired; i < to.size() - tail; ++i) append(patch, "add", at(i), write_item(to[i]));
}

/// One operation of a patch, on its way to the part of the scene that it names.
struct Operation {
    const Json& json;
    const Assets& assets;
    std::string verb = json.at("op").get<std::string>();
    std::string path = json.at("path").get<std::string>();

    [[noreturn]] void refuse() const { throw DeviceError(fmt::format(R"(cannot {} "{}")", verb, path)); }

    /// `rest` is what follows the part's name in the path.
    template <class Item>
    void apply(Item& item, std::string_view rest) const {
        if (verb != "replace" || !rest.empty()) refuse();
        item = read_item<Item>(json.at("value"), assets);
    }

    template <class Item>
    void apply(std::vector<Item>& items, std::string_view rest) const {
        if (!rest.starts_with('/')) refuse();
        std::size_t index = 0;
        const char* const end = rest.data() + rest.size();
        const auto parsed = std::from_chars(rest.data() + 1, end, index);
        if (parsed.ec != std::errc() || parsed.ptr != end || index >= items.size() + (verb == "add" ? 1 : 0))
            refuse();

        const auto position = items.begin() + static_cast<std::ptrdiff_t>(index);
        if (verb == "add")
            items.insert(position, read_item<Item>(json.at("value"), assets));
        else if (verb == "remove")
            items.erase(position);
        else
            apply(*position, "");
    }

    void apply_to(Scene& scene, Revision revision) const {
        if (verb == "test" && path == "/revision") {
            if (const auto base = json.at("value").get<Revision>(); base != revision)
                throw DeviceError(fmt::format("it follows revision {}, but {} is held", base, revision));
        } else if (verb == "replace" && path.empty() && json.at("value") == empty_document()) {
            scene = {};
        } else {
            bool known = false;
            for_each_part([&](std::string_view name, auto member) {
                if (!path.starts_with(name)) return;
                apply(scene.*member, std::string_view(path).substr(name.size()));
                known = true;
            });
            if (!known) refuse();
        }
    }
};

} // namespace

std::string make_patch(const RevisedScene& from, const Scene& to) {
    Json patch = Json::array();
    if (from.revision == 0)
        append(patch, "replace", "", empty_document());
    else
        append(patch, "test", "/revision", from.revision);
    const Scene empty;
    const Scene& base = from.revision == 0 ? empty : from.scene;
    for_each_part([&](const std::string& path, auto member) { diff(patch, path, base.*member, to.*member); });
    return patch.dump();
}

Scene apply_patch(const RevisedScene& from, std::string_view patch, const Assets& assets) {
    const std::string complaint = "a scene change does not apply: ";
    try {
        const Json operations = Json::parse(patch);
        Scene scene = from.scene;
        for (const Json& operation : operations.get_ref<const Json::array_t&>())
            Operation{operation, assets}.apply_to(scene, from.revision);
        return scene;
    } catch (const Json::exception& error) {
        throw DeviceError(complaint + error.what());
    } catch (const Error& error) {
        throw DeviceError(complaint + error.cause());
    }
}

} // namespace raystack::protocol
