#include "import/assimp/assimp_model.h"

#include "import/assimp/meshes.h"
#include "import/assimp/nodes.h"
#include "import/reader_process.h"
#include "import/text.h"
#include "support/error.h"
#include "support/file.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <algorithm>
#include <span>

namespace raystack {
namespace {

assimp::Source prepare(AssimpFormat format, std::string bytes, ModelBuilder& builder) {
    switch (format) {
    case AssimpFormat::Obj: return assimp::prepare_obj(std::move(bytes), builder);
    case AssimpFormat::Stl: return assimp::prepare_stl(std::move(bytes), builder);
    case AssimpFormat::Collada: return assimp::prepare_collada(std::move(bytes), builder);
    case AssimpFormat::Fbx: break;
    }
    return assimp::prepare_fbx(std::move(bytes), builder);
}

[[noreturn]] void fail(const Assimp::Importer& importer, const std::filesystem::path& file) {
    constexpr std::size_t longest = 300;
    std::string message = to_utf8(std::string(trimmed(importer.GetErrorString()).substr(0, longest)));
    if (message.find("bad_alloc") != std::string::npos) throw std::bad_alloc();
    const std::string_view stand_in = AI_MEMORYIO_MAGIC_FILENAME;
    if (const std::size_t at = message.find(stand_in); at != std::string::npos)
        message.replace(at, stand_in.size(), file.stem().string());
    std::ranges::replace_if(message, [](unsigned char letter) { return letter < ' '; }, ' ');
    throw InputError("cannot read the model: " + message);
}

void read_source(const assimp::Source& source, ModelBuilder& builder) {
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const std::string hint = extension_of(builder.file()).substr(1);
    const aiScene* scene =
        importer.ReadFileFromMemory(source.bytes.data(), source.bytes.size(), 0, hint.c_str());
    if (scene == nullptr) fail(importer, builder.file());
    const bool has_geometry =
        std::ranges::any_of(std::span(scene->mMeshes, scene->mNumMeshes), &aiMesh::HasPositions);
    if (scene->mRootNode == nullptr ||
        (source.places_geometry && !has_geometry && !scene->HasCameras() && !scene->HasLights()))
        throw InputError("no geometry, camera or light could be read from it");
    if (scene->HasAnimations()) builder.leave_out("animation");
    assimp::report_unused(*scene, builder);
    assimp::read_nodes(*scene, source, builder);
}

} // namespace

Model read_with_assimp(AssimpFormat format, std::string bytes, ModelBuilder& builder) {
    const Allowance allowance = Allowance::for_file(bytes.size());
    const assimp::Source source = prepare(format, std::move(bytes), builder);
    if (source.bytes.empty()) return std::move(builder).finish();
    return read_apart(
        [&] {
            read_source(source, builder);
            return std::move(builder).finish();
        },
        allowance);
}

} // namespace raystack
