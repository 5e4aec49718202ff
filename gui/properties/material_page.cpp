#include "properties/material_page.h"

#include "edit/material_edits.h"
#include "fields/path_field.h"
#include "properties/material_slots.h"
#include "style/text.h"

#include <QToolButton>

namespace raystack::gui {

MaterialPage::MaterialPage(Document& document)
    : Page(document), several_(add(make_note("material.several"))), slots_(add(new MaterialSlots(document))),
      no_material_(add(make_note("material.none"))), material_(add(new Form<Material>(document, "material"))),
      texture_(add(new Form<Texture>(document, "texture"))) {
    for (const Parameter<Material>& declared : parameters<Material>())
        if (declared.refers_to == ItemKind::Texture) add_texture_slot(declared);
    connect(slots_, &MaterialSlots::slot_changed, this, &MaterialPage::refresh);
}

void MaterialPage::add_texture_slot(const Parameter<Material>& declared) {
    const QString id = "material." + shown_text(declared.key);
    QToolButton* open = icon_button(id + ".open", "open");
    QToolButton* edit = icon_button(id + ".edit", "properties");
    edit->setCheckable(true);
    explain(*open, "Open an image for this slot.");
    explain(*edit, "Show this texture's own parameters, below.");
    material_->add_beside(declared.key, edit);
    material_->add_beside(declared.key, open);
    connect(open, &QToolButton::clicked, this, [this, &declared] { open_image(declared); });
    connect(edit, &QToolButton::clicked, this, [this, slot = texture_slots_.size()] {
        edited_slot_ = slot;
        refresh();
        ensureWidgetVisible(texture_, 0, 0);
    });
    texture_slots_.push_back({&declared, edit, {}});
}

void MaterialPage::open_image(const Parameter<Material>& declared) {
    const QString label = shown_text(declared.label) + " of " + material_->subject().name;
    ask_for_file(this, label, FileKind::Image, document().path(),
                 [this, &declared, label, id = material_->subject().id](const std::filesystem::path& file) {
                     document().edit(label, [&](Scene& scene) {
                         edit_parameter(scene, id, declared, texture_of_image(scene, file));
                     });
                 });
}

QString MaterialPage::show_scene(const Scene& scene) {
    const Node* node = active_node(scene);
    if (node == nullptr) return "Select an object in a view or in the Outliner to edit its material.";
    const Mesh* mesh = find_item(scene.meshes, node->mesh);
    if (mesh == nullptr) return "The active node has no mesh, so it has no material. Select one that has.";

    several_->show_text(several_selected());
    const Material* material = slots_->show_node(scene, *node, *mesh);
    no_material_->show_text(
        material != nullptr ? ""
                            : "The default material is fixed. Choose another, a preset or New to edit one.");
    material_->show_part(material, material != nullptr ? subject_of(*material) : Subject());
    show_textures(scene, material != nullptr ? *material : Material());
    return {};
}

void MaterialPage::show_textures(const Scene& scene, const Material& material) {
    // A slot that has just been filled is the one to edit; going backwards, the first of several wins.
    for (std::size_t i = texture_slots_.size(); i-- > 0;) {
        TextureSlot& slot = texture_slots_[i];
        const Id id = std::get<Id>(slot.declared->get(material));
        if (std::exchange(slot.texture, id) != id && !id.empty()) edited_slot_ = i;
    }
    for (std::size_t i = 0; i < texture_slots_.size(); ++i) {
        const TextureSlot& slot = texture_slots_[i];
        if (texture_slots_[edited_slot_].texture.empty()) edited_slot_ = i;
        slot.edit->setChecked(i == edited_slot_ && !slot.texture.empty());
        slot.edit->setHidden(slot.texture.empty());
    }
    const Texture* texture = find_item(scene.textures, texture_slots_[edited_slot_].texture);
    texture_->show_part(texture, texture != nullptr ? subject_of(*texture) : Subject());
}

} // namespace raystack::gui
