#include "program/pick_tools.h"

#include "program/go_to_dialog.h"
#include "program/pins_panel.h"
#include "views/overlays.h"
#include "views/render_view.h"
#include "window/dock.h"

#include <QApplication>
#include <QMouseEvent>

namespace raystack::gui {
namespace {

/// The mouse's side buttons, wherever in the window they are pressed.
class SideButtons : public QObject {
public:
    SideButtons(QWidget& window, QAction* back, QAction* forward)
        : QObject(back), window_(window), back_(back), forward_(forward) {
        QApplication::instance()->installEventFilter(this);
    }

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick)
            return false;
        const Qt::MouseButton button = static_cast<QMouseEvent*>(event)->button();
        if ((button != Qt::BackButton && button != Qt::ForwardButton) || !watched->isWidgetType() ||
            static_cast<QWidget*>(watched)->window() != &window_)
            return false;
        if (event->type() == QEvent::MouseButtonPress)
            (button == Qt::BackButton ? back_ : forward_)->trigger();
        return true;
    }

private:
    QWidget& window_;
    QAction* back_;
    QAction* forward_;
};

void add_pins(const Workbench& bench, QMenu* panels, CommandMenu& debug) {
    Session& session = bench.session;
    PinnedPixels& pins = session.pins();
    RenderView& view = bench.render_view;
    auto* dock =
        new Dock(bench.window, new PinsPanel(session), panels,
                 {"view.pins", "P&ins", "pin", "Show the pinned pixels, and what the last edit did to them"});
    debug.refresh_on(&pins, &PinnedPixels::changed);
    debug.add_toggle(
        {"pick.pin",
         "&Pin Pixel",
         "pin",
         "Capture the picked pixel after every edit, and save it with the scene",
         {"K"}},
        [&] { return session.picked() && pins.has(*session.picked()); },
        [&, dock] {
            pins.toggle(*session.picked());
            dock->reveal();
        },
        [&session, without_scene = debug.without_scene()] {
            return without_scene().isEmpty() && !session.picked() ? "Click a pixel first." : without_scene();
        });
    debug.add(
        {"pick.unpin_all", "&Unpin All", {}, "Remove every pin", {"Alt+K"}}, [&] { pins.clear(); },
        [&] { return QString(pins.pins().empty() ? "No pixel is pinned." : ""); });
    view.add_overlay([&](QPainter& painter) {
        for (int number = 1; const PinnedPixels::Pin& pin : pins.pins())
            draw_pin(painter, view.viewport().rect_of(pin.pixel), number++,
                     pin.change && pin.change->differs ? colors::warning : colors::text);
    });
    QObject::connect(&pins, &PinnedPixels::changed, &view, qOverload<>(&QWidget::update));
}

} // namespace

void add_pick_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug) {
    Session& session = bench.session;
    RenderView& view = bench.render_view;
    debug.refresh_on(&session, &Session::pick_changed);
    debug.refresh_on(&session.exhibit(), &Exhibit::picture_changed);
    debug.add(
        {"pick.go_to",
         "&Go to Pixel or Thread…",
         "search",
         "Pick by typing coordinates, or a block and thread",
         {"Ctrl+G"}},
        [&, &window = bench.window] {
            auto* dialog = new GoToDialog(session, window);
            QObject::connect(dialog, &QDialog::accepted, &view, &RenderView::reveal_pick);
            dialog->open();
        },
        [&] { return QString(session.picture() ? "" : "There is no picture yet."); });
    const auto add_retracing = [&](const ActionSpec& spec, int by, const QString& why_not) {
        return debug.add(
            spec,
            [&, by] {
                session.retrace(by);
                view.reveal_pick();
            },
            [&, by, why_not] { return session.can_retrace(by) ? QString() : why_not; });
    };
    QAction* back = add_retracing(
        {"pick.back", "Pre&vious Pick", "previous", "Go back to what was picked before", {"Alt+Left"}}, -1,
        "Nothing was picked earlier.");
    QAction* forward = add_retracing(
        {"pick.forward", "Ne&xt Pick", "next", "Go forward again through the picks", {"Alt+Right"}}, 1,
        "Nothing was picked later.");
    new SideButtons(bench.window, back, forward);
    debug.add_toggle(
        {"pick.magnifier", "&Magnifier", {}, "Enlarge the pixels around the pointer while probing", {"M"}},
        [&] { return view.magnifies(); }, [&] { view.set_magnifies(!view.magnifies()); });
    add_pins(bench, panels, debug);
}

} // namespace raystack::gui
