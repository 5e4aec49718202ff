#include "compile/extent.h"
#include "edit/additions.h"
#include "menus/menus.h"
#include "views/observer_view.h"

#include <QShortcut>

#include <cmath>

namespace raystack::gui {
namespace {

/// What the 3D view turns about, raised by `lift`, in numbers as round as the zoom allows.
Vec3 spot_in(const Observer& observer, double lift = 0) {
    const double step = std::pow(10.0, std::round(std::log10(observer.distance() / 25)));
    return narrow(glm::round((observer.pivot() + glm::dvec3(0, lift, 0)) / step) * step + 0.0);
}

void add_entry(CommandMenu& menu, Document& document, const ActionSpec& spec,
               const std::function<Id(Scene&)>& add) {
    const QString label = "Add " + QString(spec.text).remove('&').toLower();
    menu.add(
        spec,
        [&document, label, add] {
            document.add(label, [&](Scene& scene) { return std::vector{add(scene)}; });
        },
        menu.without_scene());
}

} // namespace

QMenu* make_add_menu(const Workbench& bench) {
    auto* menu = new CommandMenu("Add", bench.session, &bench.window);
    Document& document = bench.session.document();
    const ObserverView& view = bench.observer_view;

    for (const auto& [shape, text] : {std::pair(Shape::Sphere, "&Sphere"),
                                      {Shape::Box, "&Box"},
                                      {Shape::Plane, "&Plane"},
                                      {Shape::Cylinder, "C&ylinder"},
                                      {Shape::Torus, "&Torus"},
                                      {Shape::Knot, "&Knot"}}) {
        const QString name = QString(text).remove('&').toLower();
        add_entry(*menu, document, {"add." + name, text, name, "Add a " + name + " at the 3D view's centre"},
                  [&view, shape = shape](Scene& scene) {
                      return add_shape(scene, shape, spot_in(view.observer()));
                  });
    }
    menu->addSeparator();

    const auto add_lamp = [&](LightType type, const QString& name, const QString& text, const QString& help) {
        add_entry(*menu, document, {"add." + name + "_light", text, "light-" + name, help},
                  [&view, type](Scene& scene) {
                      const double height = view.observer().distance() / 4;
                      return add_light(scene, type, spot_in(view.observer(), height),
                                       static_cast<float>(height));
                  });
    };
    add_lamp(LightType::Point, "point", "Point &Light", "Add a lamp that shines in every direction");
    add_lamp(LightType::Spot, "spot", "Sp&ot Light", "Add a lamp that shines in a cone");
    add_lamp(LightType::Area, "area", "&Area Light", "Add a glowing rectangle");
    add_lamp(LightType::Directional, "directional", "S&un", "Add parallel light from far away");
    menu->addSeparator();

    add_entry(*menu, document,
              {"add.camera", "&Camera", "camera", "Add a camera that sees what the 3D view does"},
              [&view](Scene& scene) {
                  return add_camera(scene, view.as_camera().camera, view.as_camera().transform);
              });
    add_entry(*menu, document,
              {"add.group", "&Group", "group", "Add an empty node, to be the parent of others"},
              [&view](Scene& scene) { return add_group(scene, spot_in(view.observer())); });

    describe(menu->menuAction(), {"add.menu", "Add", {}, "Add a shape, a light or a camera (Shift+A)"});
    new QShortcut({"Shift+A"}, &bench.window, menu, [menu] { menu->popup(QCursor::pos()); });
    return menu;
}

} // namespace raystack::gui
