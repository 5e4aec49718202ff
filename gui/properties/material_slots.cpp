#include "properties/material_slots.h"

#include "edit/items.h"
#include "edit/material_edits.h"
#include "edit/presets.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QPushButton>

namespace raystack::gui {
namespace {

const Option default_material{"", "Default material"};

std::vector<Option> preset_options() {
    std::vector<Option> options;
    for (const Preset& preset : presets())
        options.push_back({std::string(preset.name), std::string(preset.name)});
    return options;
}

} // namespace

MaterialSlots::MaterialSlots(Document& document)
    : document_(document), slot_chooser_(new Chooser("material.slot", [this] { return slot_options(); })),
      material_chooser_(new Chooser("node.materials", [this] { return material_options(); })),
      users_(new Label("material.users", Tone::Dim)),
      duplicate_(text_button("material.duplicate", "Duplicate")),
      spread_(text_button("material.assign_to_selected", "Assign to Selected")) {
    QPushButton* add = text_button("material.new", "New");
    auto* preset = new Chooser("material.preset", preset_options);
    preset->show_choice({"", "Apply a preset…"});
    explain(*slot_chooser_, "This mesh has several materials. Choose which to edit.");
    explain(*material_chooser_, "The material in this slot: any of the scene's.");
    explain(*users_, "How many nodes have this material. An edit changes them all.");
    explain(*add, "Put a new material in this slot.");
    explain(*preset, "Set the material to a known one. Its name, alpha and textures stay.");
    add_wide(slot_chooser_);
    add_wide(side_by_side({material_chooser_, users_}, 6));
    add_wide(side_by_side({add, duplicate_, spread_}));
    add_wide(preset);

    connect(slot_chooser_, &Chooser::chosen, this, [this](const std::string& slot) {
        slot_ = std::stoul(slot);
        emit slot_changed();
    });
    connect(material_chooser_, &Chooser::chosen, this, &MaterialSlots::assign);
    connect(preset, &Chooser::chosen, this, &MaterialSlots::apply);
    connect(add, &QPushButton::clicked, this, &MaterialSlots::add_new);
    connect(duplicate_, &QPushButton::clicked, this, &MaterialSlots::duplicate);
    connect(spread_, &QPushButton::clicked, this, &MaterialSlots::assign_to_selected);
}

const Material* MaterialSlots::show_node(const Scene& scene, const Node& node, const Mesh& mesh) {
    if (std::exchange(counted_, mesh.asset) != mesh.asset)
        mesh_slots_ = mesh.asset ? slots_of(mesh.asset->data) : 1;
    slot_count_ = mesh.asset || mesh.shape != Shape::File ? mesh_slots_
                                                          : std::max<std::size_t>(node.materials.size(), 1);
    if (std::exchange(node_, node.id) != node.id || slot_ >= slot_count_) slot_ = 0;
    node_name_ = shown_text(display_name(node));
    material_ = material_in(node, slot_);
    const Material* material = find_item(scene.materials, material_);
    const Option shown = material != nullptr ? Option{material_, display_name(*material)} : default_material;
    material_name_ = shown_text(shown.text);

    slot_chooser_->setVisible(slot_count_ > 1);
    slot_chooser_->show_choice(
        {std::to_string(slot_), "Slot " + std::to_string(slot_ + 1) + " of " + std::to_string(slot_count_)});
    material_chooser_->show_choice(shown, themed_icon("material"));
    users_->show_text(material != nullptr ? counted(users_of_material(scene, material_), "user") : "");
    explain(*duplicate_, "Give this slot a copy of its own, so that edits leave other nodes alone.",
            material != nullptr ? "" : "The slot has no material to copy.");
    explain(*spread_, "Put this material in every slot of every selected node.",
            document_.selection().ids().size() > 1 ? "" : "Select the other nodes first, and this one last.");
    return material;
}

std::vector<Option> MaterialSlots::slot_options() const {
    const Scene& scene = *document_.scene();
    std::unordered_map<std::string_view, std::string_view> names{{"", default_material.text}};
    for (const Material& material : scene.materials) names.emplace(material.id, display_name(material));
    const Node& node = item_with(scene.nodes, node_);
    std::vector<Option> options;
    options.reserve(slot_count_);
    for (std::size_t slot = 0; slot < slot_count_; ++slot)
        options.push_back({std::to_string(slot),
                           std::to_string(slot + 1) + ": " + std::string(names.at(material_in(node, slot)))});
    return options;
}

std::vector<Option> MaterialSlots::material_options() const {
    std::vector<Option> options{default_material};
    for (const Material& material : document_.scene()->materials)
        options.push_back({material.id, display_name(material)});
    return options;
}

void MaterialSlots::assign(const Id& material) {
    document_.edit("Material of " + node_name_, [&](Scene& scene) {
        if (!material.empty()) item_with(scene.materials, material);
        assign_material(item_with(scene.nodes, node_), slot_, material);
    });
}

void MaterialSlots::add_new() {
    document_.edit("New material for " + node_name_,
                   [&](Scene& scene) { add_material_to(scene, node_, slot_, {.id = "material"}); });
}

void MaterialSlots::duplicate() {
    document_.edit("Duplicate " + material_name_, [&](Scene& scene) {
        add_material_to(scene, node_, slot_, item_with(scene.materials, material_));
    });
}

void MaterialSlots::assign_to_selected() {
    document_.edit("Assign " + material_name_,
                   [&](Scene& scene) { cover_with_material(scene, document_.selection().ids(), material_); });
}

void MaterialSlots::apply(const std::string& preset_name) {
    const Preset& preset = *std::ranges::find(presets(), preset_name, &Preset::name);
    const QString name = shown_text(preset_name);
    document_.edit(
        name + " preset for " + (material_.empty() ? node_name_ : material_name_), [&](Scene& scene) {
            apply_preset(material_.empty()
                             ? add_material_to(scene, node_, slot_, {.id = name.toLower().toStdString()})
                             : item_with(scene.materials, material_),
                         preset);
        });
}

} // namespace raystack::gui
