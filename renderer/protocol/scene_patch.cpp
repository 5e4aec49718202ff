#include "protocol/scene_patch.h"

#include "protocol/item_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <functional>

namespace raystack::protocol {
namespace {

/// Calls `visit(path, member)` for each part of a scene.
void for_each_part(auto visit) {
    visit("/settings", &Scene::settings);
    visit("/environment", &Scene::environment);
    visit("/kernel", &Scene::kernel);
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
    if (!identical(from, to)) append(patch, "replace", path, write_item(to));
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
    while (tail < shorter && identical(from[from.size() - 1 - tail], to[to.size() - 1 - tail])) ++tail;
    if (tail * growth > most_shifts) tail = 0;

    const auto at = [&](std::size_t index) { return fmt::format("{}/{}", path, index); };
    const std::size_t paired = shorter - tail;
    for (std::size_t i = 0; i < paired; ++i)
        if (!identical(from[i], to[i])) append(patch, "replace", at(i), write_item(to[i]));
    for (std::size_t i = from.size() - tail; i > paired; --i) append(patch, "remove", at(i - 1));
    for (std::size_t i = paired; i < to.size() - tail; ++i) append(patch, "add", at(i), write_item(to[i]));
}

/// A patch that has been read and checked in full, so that carrying it out cannot fail halfway.
class Plan {
public:
    Plan(Scene& scene, Revision revision, const Assets& assets)
        : scene_(scene), revision_(revision), assets_(assets) {}

    void add(const Json& json) {
        const Operation operation{json};
        if (operation.verb == "test" && operation.path == "/revision") {
            if (const auto base = read_whole<Revision>(json.at("value")); base != revision_)
                throw DeviceError(fmt::format("it follows revision {}, but {} is held", base, revision_));
        } else if (operation.verb == "replace" && operation.path.empty() &&
                   json.at("value") == empty_document()) {
            for_each_part([&](std::string_view, auto member) { sizes_[&(scene_.*member)] = 0; });
            steps_.emplace_back([this] { scene_ = {}; });
        } else {
            bool known = false;
            for_each_part([&](std::string_view name, auto member) {
                if (!operation.path.starts_with(name)) return;
                add(operation, scene_.*member, std::string_view(operation.path).substr(name.size()));
                known = true;
            });
            if (!known) operation.refuse();
        }
    }

    void carry_out() {
        for (const std::function<void()>& step : steps_) step();
    }

private:
    struct Operation {
        const Json& json;
        std::string verb = json.at("op").get<std::string>();
        std::string path = json.at("path").get<std::string>();

        [[noreturn]] void refuse() const { throw DeviceError(fmt::format(R"(cannot {} "{}")", verb, path)); }
    };

    /// `rest` is what follows the part's name in the path.
    template <class Item>
    void add(const Operation& operation, Item& item, std::string_view rest) {
        if (operation.verb != "replace" || !rest.empty()) operation.refuse();
        steps_.emplace_back(
            [&item, value = read_item<Item>(operation.json.at("value"), assets_)] { item = value; });
    }

    template <class Item>
    void add(const Operation& operation, std::vector<Item>& items, std::string_view rest) {
        if (!rest.starts_with('/')) operation.refuse();
        const bool adds = operation.verb == "add";
        std::ptrdiff_t& size = sizes_.try_emplace(&items, std::ssize(items)).first->second;
        std::ptrdiff_t index = 0;
        const char* const end = rest.data() + rest.size();
        const auto parsed = std::from_chars(rest.data() + 1, end, index);
        if (parsed.ec != std::errc() || parsed.ptr != end || index < 0 || index >= size + (adds ? 1 : 0))
            operation.refuse();

        if (operation.verb == "remove") {
            --size;
            steps_.emplace_back([&items, index] { items.erase(items.begin() + index); });
            return;
        }
        if (!adds && operation.verb != "replace") operation.refuse();
        if (adds) ++size;
        steps_.emplace_back(
            [&items, index, adds, value = read_item<Item>(operation.json.at("value"), assets_)]() mutable {
                if (adds) items.emplace(items.begin() + index);
                items[index] = std::move(value);
            });
    }

    Scene& scene_;
    Revision revision_;
    const Assets& assets_;
    std::unordered_map<const void*, std::ptrdiff_t> sizes_; ///< of the scene's lists, after the steps so far
    std::vector<std::function<void()>> steps_;
};

} // namespace

std::string make_patch(const Scene& from, Revision revision, const Scene& to) {
    Json patch = Json::array();
    if (revision == 0)
        append(patch, "replace", "", empty_document());
    else
        append(patch, "test", "/revision", revision);
    const Scene empty;
    const Scene& base = revision == 0 ? empty : from;
    for_each_part([&](const std::string& path, auto member) { diff(patch, path, base.*member, to.*member); });
    return patch.dump();
}

void apply_patch(Scene& scene, Revision revision, std::string_view patch, const Assets& assets) {
    const std::string complaint = "a scene change does not apply: ";
    try {
        const Json operations = Json::parse(patch);
        Plan plan(scene, revision, assets);
        for (const Json& operation : operations.get_ref<const Json::array_t&>()) plan.add(operation);
        plan.carry_out();
    } catch (const Json::exception& error) {
        throw DeviceError(complaint + error.what());
    } catch (const Error& error) {
        throw DeviceError(complaint + error.cause());
    }
}

} // namespace raystack::protocol
