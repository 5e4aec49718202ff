#pragma once

#include "properties/page.h"

namespace raystack::gui {

/// The active node, with its transform and whichever of a light, a camera and a mesh it has.
class ObjectPage : public Page {
public:
    explicit ObjectPage(Document& document);

private:
    QString show_scene(const Scene& scene) override;

    Label* several_;
    Form<Node>* node_;
    Form<Transform>* transform_;
    Form<Light>* light_;
    Form<Camera>* camera_;
    Form<Mesh>* mesh_;
    Label* mesh_facts_;
};

} // namespace raystack::gui
