#include "import/model.h"

#include "import/assimp/assimp_model.h"
#include "import/gltf/gltf_model.h"
#include "import/model_builder.h"
#include "import/ply_model.h"
#include "support/error.h"
#include "support/file.h"

namespace raystack {
namespace {

Model read_by_extension(std::string bytes, ModelBuilder& builder) {
    const std::string extension = extension_of(builder.file());
    if (extension == ".gltf" || extension == ".glb") return read_gltf(std::move(bytes), builder);
    if (extension == ".obj") return read_with_assimp(AssimpFormat::Obj, std::move(bytes), builder);
    if (extension == ".fbx") return read_with_assimp(AssimpFormat::Fbx, std::move(bytes), builder);
    if (extension == ".ply") return read_ply(std::move(bytes), builder);
    if (extension == ".stl") return read_with_assimp(AssimpFormat::Stl, std::move(bytes), builder);
    if (extension == ".dae") return read_with_assimp(AssimpFormat::Collada, std::move(bytes), builder);
    throw InputError("not a kind of file that can be opened: the name must end in .rscene, .gltf, .glb, "
                     ".obj, .fbx, .ply, .stl or .dae");
}

} // namespace

Model read_model(const std::filesystem::path& path) try {
    std::string bytes = read_file(path);
    if (bytes.empty()) throw InputError("the file is empty");
    ModelBuilder builder(path);
    return read_by_extension(std::move(bytes), builder);
} catch (const InputError& error) {
    throw InputError(error.cause(), error.file().empty() ? path : error.file(), error.line());
} catch (const std::bad_alloc&) {
    throw InputError("there is not enough memory for what the file says it holds", path);
}

} // namespace raystack
