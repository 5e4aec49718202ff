#pragma once

#include "import/assimp/source.h"

#include <assimp/scene.h>

#include <map>

namespace raystack::assimp {

/// Adds each material to the builder when a mesh first uses it. That order numbers the embedded images.
class Materials {
public:
    /// Counts the file's materials and images into the inventory.
    Materials(const aiScene& scene, const Source& source, ModelBuilder& builder);

    Id id_for(const aiMesh& mesh);

private:
    /// Nothing for a material that Assimp made up.
    std::optional<Material> convert(const aiMaterial& source);
    Material convert_authored(const aiMaterial& source);
    void read_reflection(const aiMaterial& source, Material& material);
    void hold_embedded_images(const aiMaterial& source);

    /// The first of these types that the material has.
    Id texture(const aiMaterial& source, std::initializer_list<aiTextureType> types);

    const aiScene& scene_;
    const Source& source_;
    ModelBuilder& builder_;
    const aiMesh* first_user_ = nullptr; ///< of the material that is being converted
    std::map<unsigned, Id> ids_;         ///< empty for a made-up material
    std::map<const aiTexture*, int> images_;
};

} // namespace raystack::assimp
