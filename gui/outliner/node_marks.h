#pragma once

#include "scene/scene.h"

#include <QString>

#include <unordered_map>

namespace raystack::gui {

/// What the Outliner draws beside a node's name. It is made from the meshes, materials and textures, so edits
/// of nodes leave it valid.
class NodeMarks {
public:
    NodeMarks() = default;
    explicit NodeMarks(const Scene& scene);

    /// For `themed_icon`.
    QString icon_of(const Node& node) const;

    /// A file that the node needs and that is missing; empty if there is none.
    std::filesystem::path missing_file_of(const Node& node) const;

private:
    using Files = std::unordered_map<Id, std::filesystem::path>;

    std::unordered_map<Id, Shape> built_in_;
    Files missing_by_mesh_;
    Files missing_by_material_;
};

} // namespace raystack::gui
