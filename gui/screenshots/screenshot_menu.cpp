#include "screenshots/screenshot_menu.h"

#include "screenshots/plot.h"
#include "screenshots/screenshots.h"
#include "views/observer_view.h"
#include "views/render_view.h"

#include <QTimer>

namespace raystack::gui {
namespace {

using Fate = Screenshots::Fate;

CommandMenu::Obstacle without_film(const CommandMenu& menu, const LiveRender& render) {
    return [&render, without_scene = menu.without_scene()]() -> QString {
        if (render.can_capture() || render.state() == RenderState::Running) return {};
        if (render.state() == RenderState::Idle) return without_scene();
        return "There is no picture of this scene. Choose Render > Restart.";
    };
}

void add_render(CommandMenu& menu, const Workbench& bench) {
    Screenshots& shots = bench.screenshots;
    const CommandMenu::Obstacle obstacle = without_film(menu, bench.session.render());
    menu.add(
        {"screenshot.render.numbered",
         "Save &Numbered Render",
         {},
         "Save the render as the next numbered PNG, with no dialog",
         {"F3"}},
        [&] { shots.shoot_render(Fate::Number); }, obstacle);
    menu.add(
        {"screenshot.render.save",
         "Save &Render…",
         "save",
         "Save the render as a PNG, JPEG, EXR or PFM",
         {"Shift+Alt+S"}},
        [&] { shots.shoot_render(Fate::Ask); }, obstacle);
    menu.add(
        {"screenshot.render.copy",
         "&Copy Render",
         "copy",
         "Copy the render, without overlays",
         {"Ctrl+Shift+C"}},
        [&] { shots.shoot_render(Fate::Copy); }, obstacle);
    menu.add(
        {"screenshot.render.background",
         "Render to &File…",
         {},
         "Render at another size and sample count, in the background",
         {"Ctrl+F12"}},
        [&] { shots.ask_to_render(); },
        [&shots, without_scene = menu.without_scene()] {
            return shots.background().progress() ? "One is under way; the status bar can cancel it."
                                                 : without_scene();
        });
    menu.refresh_on(&shots.background(), &BackgroundRender::changed);
}

void add_window(CommandMenu& menu, Screenshots& shots, QWidget& window) {
    menu.add({"screenshot.window.numbered",
              "Save Num&bered Window",
              {},
              "Save the whole window as the next numbered PNG, with no dialog",
              {"Shift+F3"}},
             [&] { shots.shoot(window, "Window", Fate::Number); });
    menu.add({"screenshot.window.save",
              "Save &Window…",
              "save",
              "Save the whole window as a PNG or JPEG",
              {"Ctrl+F3"}},
             [&] { shots.shoot(window, "Window", Fate::Ask); });
    menu.add({"screenshot.window.copy", "C&opy Window", "copy", "Copy a picture of the whole window"},
             [&] { shots.shoot(window, "Window", Fate::Copy); });
}

void add_view(CommandMenu& menu, Screenshots& shots, QWidget& view, const QString& title) {
    const QString id = "screenshot." + view.objectName();
    const auto obstacle = [&view] {
        return QString(view.isVisible() ? "" : "It is hidden; the Window menu shows it.");
    };
    menu.add(
        {id + ".save",
         "Save " + title + "…",
         {},
         "Save the " + title + " with its overlays, as a PNG or JPEG"},
        [&shots, &view, title] { shots.shoot(view, title, Fate::Ask); }, obstacle);
    menu.add(
        {id + ".copy", "Copy " + title, {}, "Copy the " + title + " with its overlays"},
        [&shots, &view, title] { shots.shoot(view, title, Fate::Copy); }, obstacle);
}

void add_plot(CommandMenu& menu, Screenshots& shots, const Plot& plot) {
    const QString id = "screenshot.plot." + slug_of(plot.title());
    const QString name = QString(plot.title()).replace('&', "&&") + " Plot";
    const auto obstacle = [plot] {
        return QString(plot.has_content() ? "" : "It is empty; its panel says what fills it.");
    };
    auto* context = new QMenu(plot.widget());
    context->setToolTipsVisible(true);
    context->addAction(menu.add(
        {id + ".save", "Save " + name + "…", {}, "Save the plot as a PNG or PDF"},
        [&shots, plot] { shots.shoot(plot, Fate::Ask); }, obstacle));
    context->addAction(menu.add(
        {id + ".copy", "Copy " + name, {}, "Copy a picture of the plot"},
        [&shots, plot] { shots.shoot(plot, Fate::Copy); }, obstacle));
    menu.refresh_on(context, &QMenu::aboutToShow);
    plot.widget()->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(
        plot.widget(), &QWidget::customContextMenuRequested, context,
        [plot, context](QPoint position) { context->popup(plot.widget()->mapToGlobal(position)); });
}

void add_new_plots(CommandMenu& menu, Screenshots& shots, const QWidget& window) {
    constexpr const char* listed = "in_screenshot_menu";
    for (const Plot& plot : Plot::all_in(window)) {
        if (plot.widget()->property(listed).toBool()) continue;
        plot.widget()->setProperty(listed, true);
        add_plot(menu, shots, plot);
    }
}

} // namespace

void add_screenshot_menu(CommandMenu& parent, const Workbench& bench) {
    CommandMenu& menu = *parent.add_menu({"screenshot.menu", "Screens&hot", "screenshot",
                                          "Save or copy the render, a view, the window or a plot"});
    Screenshots& shots = bench.screenshots;
    add_render(menu, bench);
    menu.addSeparator();
    add_window(menu, shots, bench.window);
    menu.addSeparator();
    add_view(menu, shots, bench.render_view, "Render View");
    add_view(menu, shots, bench.observer_view, "3D View");
    menu.addSeparator();

    const auto find_plots = [&menu, &shots, &window = bench.window] { add_new_plots(menu, shots, window); };
    QTimer::singleShot(0, &menu, find_plots); // the docks are made after this menu
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, find_plots);
    menu.refresh_on(&menu, &QMenu::aboutToShow);
}

} // namespace raystack::gui
