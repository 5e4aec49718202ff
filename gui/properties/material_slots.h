#pragma once

#include "fields/chooser.h"
#include "fields/section.h"
#include "model/document.h"

class QPushButton;

namespace raystack::gui {

class Label;

/// Chooses one of the active node's slots, and what material is in it.
class MaterialSlots : public Section {
    Q_OBJECT
public:
    explicit MaterialSlots(Document& document);

    /// Returns the chosen slot's material, or null if that is the default one.
    const Material* show_node(const Scene& scene, const Node& node, const Mesh& mesh);

Q_SIGNALS:
    void slot_changed();

private:
    std::vector<Option> slot_options() const;
    std::vector<Option> material_options() const;
    void assign(const Id& material);
    void add_new();
    void duplicate();
    void assign_to_selected();
    void apply(const std::string& preset_name);

    Document& document_;
    Id node_;
    QString node_name_;
    Id material_;
    QString material_name_;
    std::size_t slot_ = 0;
    MeshAsset counted_; ///< whose slots `mesh_slots_` counts
    std::size_t mesh_slots_ = 1;
    std::size_t slot_count_ = 1;

    Chooser* slot_chooser_;
    Chooser* material_chooser_;
    Label* users_;
    QPushButton* duplicate_;
    QPushButton* spread_;
};

} // namespace raystack::gui
