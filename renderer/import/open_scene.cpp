#include "import/open_scene.h"

#include "format/carried_scene.h"
#include "format/scene_file.h"
#include "image/texture_file.h"
#include "import/file_search.h"
#include "import/model.h"
#include "scene/shapes.h"
#include "support/error.h"
#include "support/file.h"

#include <fmt/core.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <exception>
#include <map>

namespace raystack {
namespace {

namespace fs = std::filesystem;

/// Reads each model file once, however many meshes and textures come from it.
class ModelCache {
public:
    Model& open(const fs::path& path) {
        if (const auto known = models_.find(path); known != models_.end()) return known->second;
        if (const auto failed = failures_.find(path); failed != failures_.end())
            std::rethrow_exception(failed->second);
        try {
            return models_.emplace(path, read_model(path)).first->second;
        } catch (const InputError&) {
            failures_.emplace(path, std::current_exception());
            throw;
        }
    }

private:
    std::map<fs::path, Model> models_;
    std::map<fs::path, std::exception_ptr> failures_;
};

/// A hand-edited scene may spell a path as Windows allows.
fs::path locate(const fs::path& path) {
    return file_exists(path) ? path : find_file(path.root_path(), path.relative_path().string());
}

MeshAsset load_mesh(const Mesh& mesh, ModelCache& models) {
    if (mesh.shape != Shape::File) return tessellate(mesh.shape, mesh.segments);
    const std::vector<MeshAsset>& held = models.open(locate(mesh.file)).meshes;
    if (static_cast<std::size_t>(mesh.index) >= held.size() || !held[mesh.index])
        throw InputError(fmt::format("there is no mesh of triangles at index {}", mesh.index), mesh.file);
    return held[mesh.index];
}

void leave_out(OpenedScene& opened, std::string_view what, const UnreadableFile& unreadable) {
    if (std::ranges::count(opened.unreadable, unreadable) > 0) return;
    opened.unreadable.push_back(unreadable);
    opened.warnings.push_back(fmt::format("{} is left out: {}", what, unreadable.cause));
}

/// One image, and the places in the scene that want it.
struct ImageJob {
    fs::path file;
    int index = -1;
    std::vector<TextureAsset*> users;
    std::string_view embedded;
    std::string failure;

    void find_embedded(ModelCache& models) try {
        const std::vector<std::string>& images = models.open(locate(file)).images;
        if (static_cast<std::size_t>(index) >= images.size())
            throw InputError(fmt::format("there is no image at index {}", index), file);
        embedded = images[index];
    } catch (const InputError& error) {
        failure = error.what();
    }

    void decode() try {
        if (!failure.empty()) return;
        const TextureAsset asset =
            share(index < 0 ? load_texture(locate(file))
                            : decode_texture(embedded, fmt::format("{}, image {}", file.string(), index)));
        for (TextureAsset* user : users) *user = asset;
    } catch (const InputError& error) {
        failure = error.what();
    }
};

void load_images(OpenedScene& opened, ModelCache& models) {
    std::map<std::pair<fs::path, int>, ImageJob> jobs;
    const auto want = [&](const fs::path& file, int index, TextureAsset& asset) {
        jobs.try_emplace({file, index}, ImageJob{file, index}).first->second.users.push_back(&asset);
    };
    for (Texture& texture : opened.scene.textures) {
        if (texture.file.empty())
            opened.warnings.push_back(fmt::format(R"(texture "{}" names no file)", texture.id));
        else
            want(texture.file, texture.index, texture.asset);
    }
    Environment& environment = opened.scene.environment;
    if (!environment.file.empty())
        want(environment.file, -1, environment.asset);
    else if (environment.type == EnvironmentType::Image)
        opened.warnings.emplace_back("the environment is an image, but names no file");

    for (auto& [key, job] : jobs)
        if (job.index >= 0) job.find_embedded(models);
    tbb::parallel_for_each(jobs, [](auto& entry) { entry.second.decode(); });
    for (const auto& [key, job] : jobs)
        if (!job.failure.empty()) leave_out(opened, "an image", {job.file, job.failure});
}

OpenedScene open_scene_file(const fs::path& path, ModelCache& models) {
    Scene scene = extension_of(path) == ".png" ? read_carried_scene(path).scene : read_scene_file(path);
    for (Mesh& mesh : scene.meshes) {
        try {
            mesh.asset = load_mesh(mesh, models);
        } catch (const InputError& error) {
            throw InputError(fmt::format(R"(mesh "{}": {})", mesh.id, error.what()), path);
        }
    }
    return with_inventory(std::move(scene));
}

OpenedScene open_model_file(const fs::path& path, ModelCache& models) {
    // With the folder's links resolved, a ".." in a reference means the same to us as to the system.
    std::error_code error;
    const fs::path folder = fs::weakly_canonical(fs::absolute(path, error).parent_path(), error);
    const fs::path file = error ? path : folder / path.filename();
    try {
        return std::move(models.open(file).opened);
    } catch (const InputError& failure) {
        if (failure.file() != file) throw;
        throw InputError(failure.cause(), path, failure.line()); // as the user spelt it
    }
}

/// Exporters name one image as both colour and opacity, whose alpha would then count twice.
void use_alpha_once(Scene& scene) {
    for (Material& material : scene.materials) {
        if (material.alpha_texture.empty() || material.alpha_texture != material.base_color_texture) continue;
        const TextureAsset& image =
            std::ranges::find(scene.textures, material.alpha_texture, &Texture::id)->asset;
        if (image && image->data.has_alpha) material.alpha_texture.clear();
    }
}

} // namespace

OpenedScene open_scene(const fs::path& path) {
    ModelCache models;
    const bool holds_scene = extension_of(path) == ".rscene" || extension_of(path) == ".png";
    OpenedScene opened = holds_scene ? open_scene_file(path, models) : open_model_file(path, models);
    load_images(opened, models);
    if (!holds_scene) use_alpha_once(opened.scene);
    return opened;
}

OpenedScene with_inventory(Scene scene) {
    OpenedScene opened;
    opened.inventory = {scene.meshes.size(), scene.materials.size(), scene.textures.size()};
    for (const Node& node : scene.nodes) {
        opened.inventory.lights += node.light ? 1 : 0;
        opened.inventory.cameras += node.camera ? 1 : 0;
    }
    opened.scene = std::move(scene);
    return opened;
}

OpenedScene load_assets(Scene scene) {
    ModelCache models;
    OpenedScene opened{.scene = std::move(scene)};
    for (Mesh& mesh : opened.scene.meshes) {
        try {
            mesh.asset = load_mesh(mesh, models);
        } catch (const InputError& error) {
            leave_out(opened, "a model", {mesh.file, error.what()});
        }
    }
    load_images(opened, models);
    return opened;
}

} // namespace raystack
