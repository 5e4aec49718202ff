#include "resume/fingerprint.h"

#include "format/kernel_sources.h"
#include "protocol/fields.h"
#include "protocol/scene_patch.h"
#include "scene/parameters.h"
#include "support/version.h"

namespace raystack {
namespace {

template <class Item>
void forget_incidentals(Item& item) {
    for (const Parameter<Item>& declared : parameters<Item>()) {
        if (declared.invalidates == Invalidates::Display || declared.type == ValueType::Path)
            declared.assign(item, declared.get(Item{}));
    }
}

template <class Item>
void forget_incidentals(std::vector<Item>& items) {
    for (Item& item : items) forget_incidentals(item);
}

} // namespace

const std::string& renderer_identity() {
    static const std::string identity = [] {
        const std::string protocol = std::to_string(protocol::protocol_version);
        std::vector<std::string_view> texts{version(), protocol};
        for (const OwnSource& source : own_sources()) texts.push_back(source.text);
        return hash_of_texts(texts);
    }();
    return identity;
}

std::string fingerprint_of(Task task, Scene scene, const Device& device) {
    auto& [settings, environment, textures, materials, meshes, nodes, pins, kernel] = scene;
    [](auto&... part) { (forget_incidentals(part), ...); }(settings, environment, textures, materials, meshes,
                                                           nodes);
    const SourceAsset sources = settings.integrator == Integrator::Kernel ? kernel.asset : nullptr;
    const std::string kind = kernel.arithmetic == Arithmetic::Strict ? "" : device.kind();
    settings.spp = 1;
    pins.clear();
    kernel = {.arithmetic = kernel.arithmetic, .debug = kernel.debug, .values = kernel.values};

    const std::string patch = protocol::make_patch({}, 0, scene);
    std::vector<std::string_view> texts{task == Task::Render ? "render" : "scan", kind, patch};
    if (sources) {
        for (const SourceFile& file : sources->data.files) texts.push_back(file.text);
    }
    return hash_of_texts(texts);
}

} // namespace raystack
