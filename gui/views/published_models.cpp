#include "views/published_models.h"

#include "compile/extent.h"
#include "scene/transform.h"
#include "style/text.h"
#include "views/observer_rays.h"

#include <map>

namespace raystack::gui {
namespace {

std::vector<std::array<Float3, 3>> some_triangles_of(const Scene& scene, std::size_t most) {
    std::map<Id, const MeshData*> meshes;
    for (const Mesh& mesh : scene.meshes)
        if (mesh.asset) meshes[mesh.id] = &mesh.asset->data;
    std::size_t total = 0;
    for (const Node& node : scene.nodes)
        if (meshes.contains(node.mesh)) total += meshes[node.mesh]->triangles.size();

    const std::size_t stride = total / std::max<std::size_t>(most, 1) + 1;
    const std::vector<Placement> placements = place_nodes(scene);
    std::vector<std::array<Float3, 3>> triangles;
    for (std::size_t node = 0, next = 0; node < scene.nodes.size(); ++node) {
        if (!meshes.contains(scene.nodes[node].mesh)) continue;
        const MeshData& mesh = *meshes[scene.nodes[node].mesh];
        const auto placed = [&](std::uint32_t vertex) {
            const Vec3 point = transform_point(placements[node].to_world, mesh.positions[vertex]);
            return Float3{point.x, point.y, point.z};
        };
        for (; next < mesh.triangles.size(); next += stride) {
            const auto [a, b, c] = mesh.triangles[next];
            triangles.push_back({placed(a), placed(b), placed(c)});
        }
        next -= mesh.triangles.size();
    }
    return triangles;
}

} // namespace

PublishedModels::PublishedModels(Session& session, QObject* parent) : QObject(parent), session_(session) {
    connect(&session.inspection(), &Inspection::capture_changed, this, &PublishedModels::follow_capture);
}

void PublishedModels::follow_capture() {
    const Capture* capture = session_.inspection().capture();
    const std::filesystem::path folder = session_.program().active()
                                             ? session_.program().spec().folder
                                             : session_.document().path().parent_path();
    std::vector<std::filesystem::path> files;
    if (capture != nullptr && capture->program)
        for (const std::string& model : capture->program->backdrop.models) files.push_back(folder / model);
    if (files == files_) return;
    files_ = std::move(files);
    shapes_ = {};
    if (!reading_) reading_.emplace(session_.render().command().program);
    reading_->cancel();
    read_from(0);
}

void PublishedModels::read_from(std::size_t index) {
    emit changed();
    if (index == files_.size()) return;
    const auto skip = [this, index](const QString& reason) {
        emit session_.noted("A model of the backdrop is left out: " + reason);
        read_from(index + 1);
    };
    if (role_of(files_[index]) != FileRole::Model && role_of(files_[index]) != FileRole::Scene)
        return skip(shown_text(files_[index].string()) + " is of no kind that can be imported");
    const auto found = std::make_shared<std::vector<std::array<Float3, 3>>>();
    reading_->start(
        {.file = files_[index],
         .finish = [found, most = most_outlined_shapes / files_.size()](
                       const Loaded& loaded) { *found = some_triangles_of(loaded.scene, most); }},
        [this, index, found](const Loaded&) {
            shapes_.triangles.insert(shapes_.triangles.end(), found->begin(), found->end());
            read_from(index + 1);
        },
        [skip](const Failure& failure) { skip(message_of(failure)); });
}

} // namespace raystack::gui
