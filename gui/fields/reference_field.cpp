#include "fields/reference_field.h"

#include "edit/parameter_edits.h"
#include "style/theme.h"

namespace raystack::gui {
namespace {

void visit_list(const Scene& scene, ItemKind kind, auto visit) {
    switch (kind) {
    case ItemKind::Texture: visit(scene.textures); break;
    case ItemKind::Material: visit(scene.materials); break;
    case ItemKind::Mesh: visit(scene.meshes); break;
    case ItemKind::Node: visit(scene.nodes); break;
    }
}

} // namespace

ReferenceField::ReferenceField(const Binding& bound)
    : ValueField(bound), chooser_(new Chooser(bound.id, [this] { return options(); })) {
    add_line(chooser_);
    add_control(chooser_);
    connect(chooser_, &Chooser::chosen, this, [this](const Id& id) { binding().set(id); });
}

Option ReferenceField::nothing() const {
    return {"", binding().declared.key == "camera" ? "Automatic" : "None"};
}

void ReferenceField::follow_state() {
    const Id& id = std::get<Id>(state().value);
    Option shown = nothing();
    bool missing = false;
    visit_list(*binding().document.scene(), *binding().declared.refers_to, [&](const auto& items) {
        const auto* item = id.empty() ? nullptr : find_item(items, id);
        if (item == nullptr) return;
        shown = {id, display_name(*item)};
        if constexpr (requires { item->asset; }) missing = lacks_its_file(*item);
    });
    chooser_->show_choice(shown, missing ? themed_icon("warning") : QIcon());
}

std::vector<Option> ReferenceField::options() const {
    const Document& document = binding().document;
    const Scene& scene = *document.scene();
    const std::string_view key = binding().declared.key;
    std::vector<bool> descendants;
    if (key == "parent") descendants = document.index().subtrees_of({&binding().subject.id, 1});
    const auto suits = [&](std::size_t place) {
        if (key == "camera") return scene.nodes[place].camera.has_value();
        return descendants.empty() || !descendants[place];
    };

    std::vector<Option> all{nothing()};
    visit_list(scene, *binding().declared.refers_to, [&](const auto& items) {
        for (std::size_t place = 0; place < items.size(); ++place)
            if (suits(place)) all.push_back({items[place].id, display_name(items[place])});
    });
    return all;
}

} // namespace raystack::gui
