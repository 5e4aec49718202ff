#include "import/assimp/nodes.h"

#include "import/assimp/attachments.h"
#include "import/assimp/materials.h"
#include "import/assimp/meshes.h"
#include "import/model_builder.h"

#include <span>

namespace raystack::assimp {
namespace {

std::vector<const aiNode*> depth_first(const aiNode* root) {
    std::vector<const aiNode*> order;
    for (std::vector<const aiNode*> pending{root}; !pending.empty();) {
        const aiNode* node = order.emplace_back(pending.back());
        pending.pop_back();
        for (unsigned i = node->mNumChildren; i-- > 0;) pending.push_back(node->mChildren[i]);
    }
    return order;
}

glm::dmat4 matrix_of(const aiNode& node) {
    const aiMatrix4x4& m = node.mTransformation;
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// To Y up, in metres. This replaces the root's transform, in which only some versions of Assimp put it.
glm::dmat4 fbx_axes(const aiScene& scene) {
    const auto setting = [&](const std::string& key, auto value) {
        if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, value);
        return value;
    };
    const double centimetres = setting("UnitScaleFactor", double{setting("UnitScaleFactor", 1.0F)});
    const double metres = centimetres > 0 ? centimetres / 100 : 0.01;

    glm::dmat3 axes(0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const std::int32_t axis = setting(name, std::int32_t{row});
        if (axis < 0 || axis > 2 || axes[axis] != glm::dvec3(0)) return {glm::dmat3(metres)};
        axes[axis][row++] = setting(name + "Sign", std::int32_t{1}) < 0 ? -metres : metres;
    }
    return {axes};
}

/// Without those that Assimp makes up, such as "$ColladaAutoName$_3".
std::string authored_name(const aiString& name) {
    const std::string_view text = name.C_Str();
    return text.starts_with('$') || text.starts_with("<STL") || text == "defaultobject" ? ""
                                                                                        : std::string(text);
}

class NodeReader {
public:
    NodeReader(const aiScene& scene, const Source& source, ModelBuilder& builder)
        : scene_(scene), format_(source.format), builder_(builder), materials_(scene, source, builder),
          nodes_(depth_first(scene.mRootNode)),
          attachments_(read_attachments(scene, nodes_, source, builder)) {}

    void read() {
        std::map<const aiNode*, Place> places; // handed down by each node's parent
        for (const aiNode* node : nodes_) {
            const bool is_root = node == scene_.mRootNode;
            Place place = places[node];
            place.to_parent *= is_root && format_ == AssimpFormat::Fbx ? fbx_axes(scene_) : matrix_of(*node);

            // Assimp spells an FBX pivot as a chain of nodes. Its own option to merge them misplaces some.
            const bool is_pivot =
                std::string_view(node->mName.C_Str()).find("$AssimpFbx$") != std::string_view::npos;
            const bool is_wrapper = is_root && place.to_parent == glm::dmat4(1);
            const bool is_bare = node->mNumMeshes == 0 && !attachments_.contains(node);
            if (!(is_bare && (is_pivot || is_wrapper))) place = {add_node(*node, place)};
            for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) places[child] = place;
        }
        builder_.inventory().meshes = meshes_.size();
    }

private:
    struct Place {
        Id parent;
        glm::dmat4 to_parent{1};
    };

    Id add_node(const aiNode& source, const Place& place) {
        Node node{.name = authored_name(source.mName), .parent = place.parent};
        if (&source == scene_.mRootNode || (node.name.empty() && source.mNumMeshes > 0))
            node.name = builder_.file().stem().string();
        add_mesh(source, node);

        const std::vector<Attachment>& attached = attachments_[&source];
        if (attached.size() == 1 && source.mNumMeshes == 0 && source.mNumChildren == 0) {
            node.camera = attached[0].camera;
            node.light = attached[0].light;
            return builder_.add_node(std::move(node), place.to_parent * attached[0].to_node);
        }
        // Turning this node to face -Z would turn its mesh and children too.
        Id id = builder_.add_node(node, place.to_parent);
        for (const Attachment& item : attached)
            builder_.add_node({.name = node.name, .parent = id, .light = item.light, .camera = item.camera},
                              item.to_node);
        return id;
    }

    void add_mesh(const aiNode& source, Node& node) {
        std::vector<const aiMesh*> parts;
        for (const unsigned index : std::span(source.mMeshes, source.mNumMeshes))
            if (index < scene_.mNumMeshes && has_triangles(*scene_.mMeshes[index]))
                parts.push_back(scene_.mMeshes[index]);
        if (parts.empty()) return;

        Id& id = meshes_[parts];
        if (id.empty()) {
            const std::string name = authored_name(parts[0]->mName);
            id = builder_.add_mesh(builder_.hold_mesh(join(parts, format_, builder_)),
                                   name.empty() ? node.name : name);
        }
        node.mesh = id;
        for (const aiMesh* part : parts) node.materials.push_back(materials_.id_for(*part));
    }

    const aiScene& scene_;
    AssimpFormat format_;
    ModelBuilder& builder_;
    Materials materials_;
    std::vector<const aiNode*> nodes_;
    Attachments attachments_;
    std::map<std::vector<const aiMesh*>, Id> meshes_;
};

} // namespace

void read_nodes(const aiScene& scene, const Source& source, ModelBuilder& builder) {
    NodeReader(scene, source, builder).read();
}

} // namespace raystack::assimp
