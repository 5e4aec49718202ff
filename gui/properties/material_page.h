#pragma once

#include "properties/page.h"

class QToolButton;

namespace raystack::gui {

class MaterialSlots;

/// One material of the active node, and one texture of that material.
class MaterialPage : public Page {
public:
    explicit MaterialPage(Document& document);

private:
    struct TextureSlot {
        const Parameter<Material>* declared;
        QToolButton* edit;
        Id texture;
    };

    QString show_scene(const Scene& scene) override;
    void add_texture_slot(const Parameter<Material>& declared);
    void open_image(const Parameter<Material>& declared);
    void show_textures(const Scene& scene, const Material& material);

    Label* several_;
    MaterialSlots* slots_;
    Label* no_material_;
    Form<Material>* material_;
    Form<Texture>* texture_;
    std::vector<TextureSlot> texture_slots_;
    std::size_t edited_slot_ = 0; ///< whose texture `texture_` shows
};

} // namespace raystack::gui
