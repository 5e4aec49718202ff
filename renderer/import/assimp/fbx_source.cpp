#include "import/assimp/source.h"

#include "import/assimp/fbx_records.h"
#include "import/model_builder.h"
#include "import/node_graph.h"
#include "import/text.h"

#include <fmt/core.h>

namespace raystack::assimp {
namespace {

/// Gathers the objects and how they are connected, and warns of properties that Assimp does not read.
class FbxSurvey {
public:
    explicit FbxSurvey(ModelBuilder& builder) : builder_(builder) {}

    void add(const FbxRecord& record) {
        if (record.depth == 0) section_ = object_ = record.name;
        if (section_ == "Objects" && record.depth == 1) add_object(record);
        if (record.name == "P") add_property(record.value(0), record.value(4));
        if (section_ == "Connections" && record.value(0) == "OO")
            sources_[std::string(record.value(2))].emplace_back(record.value(1));
    }

    /// Returns whether any node has a mesh.
    bool finish() {
        NodeGraph nodes;
        std::map<std::string, std::vector<std::string>> materials_of_mesh;
        for (const auto& [id, sources] : sources_) {
            if (id != "0" && kinds_[id] != "Model") continue;
            nodes[id] = of_kind("Model", sources);
            const std::vector<std::string> materials = of_kind("Material", sources);
            for (const std::string& mesh : of_kind("Geometry", sources))
                if (materials_of_mesh.try_emplace(mesh, materials).first->second != materials)
                    builder_.leave_out(
                        "different materials on instances of one mesh (all get the first one's)");
        }
        require_bounded_tree(nodes, "0");
        return !materials_of_mesh.empty();
    }

private:
    void add_object(const FbxRecord& record) {
        object_ = record.name;
        const std::string_view type = record.value(2);
        if (object_ == "Geometry" && type != "Mesh" && type != "Shape")
            return builder_.leave_out(
                type == "Line" ? "lines" : fmt::format("geometry of the type {}", quoted_word(type)));
        if (object_ == "Constraint") builder_.leave_out("constraints");
        kinds_[std::string(record.value(0))] = object_;
    }

    void add_property(std::string_view name, std::string_view value) {
        if (name == "CameraProjectionType" && value == "1")
            builder_.warn("an orthographic camera is imported as a perspective one");
        if (object_ == "Model" && name == "Visibility" && value == "0")
            builder_.warn("hidden objects are shown");
    }

    std::vector<std::string> of_kind(std::string_view kind, std::vector<std::string> ids) {
        std::erase_if(ids, [&](const std::string& id) { return kinds_[id] != kind; });
        return ids;
    }

    ModelBuilder& builder_;
    std::string_view section_, object_;
    std::map<std::string, std::string_view> kinds_;
    std::map<std::string, std::vector<std::string>> sources_; ///< of the connections to each object
};

} // namespace

Source prepare_fbx(std::string bytes, ModelBuilder& builder) {
    if (!is_binary_fbx(bytes)) bytes = to_utf8(std::move(bytes));
    FbxSurvey survey(builder);
    visit_fbx_records(bytes, [&](const FbxRecord& record) { survey.add(record); });
    const bool places_geometry = survey.finish();
    return {.format = AssimpFormat::Fbx, .bytes = std::move(bytes), .places_geometry = places_geometry};
}

} // namespace raystack::assimp
