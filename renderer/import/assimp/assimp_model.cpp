#include "import/assimp/assimp_model.h"

#include "import/assimp/meshes.h"
#include "import/assimp/nodes.h"
#include "import/model_builder.h"
#include "import/text.h"
#include "support/error.h"
#include "support/file.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <span>

namespace raystack {
namespace {

assimp::Source prepare(AssimpFormat format, std::string bytes, ModelBuilder& builder) {
    switch (format) {
    case AssimpFormat::Obj: return assimp::prepare_obj(std::move(bytes), builder);
    case AssimpFormat::Ply: return assimp::prepare_ply(std::move(bytes), builder);
    case AssimpFormat::Stl: return assimp::prepare_stl(std::move(bytes));
    case AssimpFormat::Collada: return assimp::prepare_collada(std::move(bytes));
    case AssimpFormat::Fbx: break;
    }
    return assimp::prepare_fbx(std::move(bytes), builder);
}

[[noreturn]] void fail(const Assimp::Importer& importer, const std::filesystem::path& file) {
    constexpr std::size_t longest = 300;
    std::string message = to_utf8(std::string(trimmed(importer.GetErrorString()).substr(0, longest)));
    const std::string_view stand_in = AI_MEMORYIO_MAGIC_FILENAME;
    if (const std::size_t at = message.find(stand_in); at != std::string::npos)
        message.replace(at, stand_in.size(), file.stem().string());
    std::ranges::replace_if(message, [](unsigned char letter) { return letter < ' '; }, ' ');
    throw InputError("cannot read the model: " + message);
}

bool holds_anything(const aiScene& scene) {
    return scene.HasCameras() || scene.HasLights() || scene.HasAnimations() ||
           std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes), &aiMesh::HasPositions);
}

} // namespace

void read_with_assimp(AssimpFormat format, std::string bytes, ModelBuilder& builder) {
    const assimp::Source source = prepare(format, std::move(bytes), builder);
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const std::string hint = extension_of(builder.file()).substr(1);
    const aiScene* scene =
        importer.ReadFileFromMemory(source.bytes.data(), source.bytes.size(), 0, hint.c_str());
    if (scene == nullptr) fail(importer, builder.file());
    if (scene->mRootNode == nullptr || !holds_anything(*scene))
        throw InputError("no geometry, camera or light could be read from it");

    if (assimp::check_faces(*scene, builder)) scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
    if (scene == nullptr) fail(importer, builder.file());
    if (scene->HasAnimations()) builder.leave_out("animation");
    assimp::read_nodes(*scene, source, builder);
}

} // namespace raystack
