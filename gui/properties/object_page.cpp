#include "properties/object_page.h"

#include "style/text.h"

namespace raystack::gui {
namespace {

QString facts_about(const Scene& scene, const Mesh& mesh) {
    QString size = lacks_its_file(mesh) ? "Not loaded" : "Being built";
    if (mesh.asset) size = counted(mesh.asset->data.triangles.size(), "triangle");
    if (mesh.shape == Shape::Sphere) size = "Analytic";
    const auto users = std::ranges::count(scene.nodes, mesh.id, &Node::mesh);
    return size + (users > 1 ? " · shared by " : " · used by ") + counted(users, "node");
}

} // namespace

ObjectPage::ObjectPage(Document& document)
    : Page(document), several_(add(make_note("object.several"))),
      node_(add(new Form<Node>(document, "node"))),
      transform_(add(new Form<Transform>(document, "transform"))),
      light_(add(new Form<Light>(document, "light"))), camera_(add(new Form<Camera>(document, "camera"))),
      mesh_(add(new Form<Mesh>(document, "mesh"))), mesh_facts_(make_note("mesh.facts")) {
    mesh_->section("Mesh").add_wide(mesh_facts_);
}

QString ObjectPage::show_scene(const Scene& scene) {
    const Node* node = active_node(scene);
    if (node == nullptr) return "Select something in a view or in the Outliner to edit it here.";
    const Subject subject = subject_of(*node);
    several_->show_text(several_selected());
    node_->show_part(node, subject);
    transform_->show_part(&node->transform, subject);
    light_->show_part(node->light ? &*node->light : nullptr, subject);
    camera_->show_part(node->camera ? &*node->camera : nullptr, subject);

    const Mesh* mesh = find_item(scene.meshes, node->mesh);
    mesh_->show_part(mesh, mesh != nullptr ? subject_of(*mesh) : Subject());
    if (mesh != nullptr) mesh_facts_->setText(facts_about(scene, *mesh));
    return {};
}

} // namespace raystack::gui
