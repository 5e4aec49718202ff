#include "machine/machine_tools.h"

#include "files/banner.h"
#include "machine/connect_dialog.h"

#include <QPushButton>

namespace raystack::gui {
namespace {

void move_to(Session& session, const remote::Address& machine) {
    session.render().set_machine(machine);
    session.program().rerun();
}

void choose_machine(Session& session, QWidget& window) {
    ask_for_machine(window, session.render().command().remote,
                    [&session](const remote::Address& machine) { move_to(session, machine); });
}

QString text_of(const Hindrance& hindrance) {
    QString text = message_of(hindrance.failure);
    if (hindrance.kind != Hindrance::Kind::NoLogin)
        text = text.section(';', 0, 0); // the buttons are the advice
    if (text.startsWith("the ") || text.startsWith("on ")) text[0] = text[0].toUpper();
    return text + (hindrance.kind == Hindrance::Kind::LinkDown
                       ? ". Reconnecting; you can go on editing, and save."
                       : ".");
}

} // namespace

void add_machine_entries(CommandMenu& menu, Session& session, QWidget& window) {
    menu.add({"render.connect", "C&onnect to a Server…", "link",
              "Render and debug on another machine, through ssh"},
             [&] { choose_machine(session, window); });
    menu.add(
        {"render.disconnect", "Disconnect", {}, "Render on this computer again"},
        [&] { move_to(session, {}); },
        [&] { return QString(session.render().command().is_remote() ? "" : "This computer is rendering."); });
}

QWidget* make_hindrance_banner(Session& session, QWidget& window) {
    LiveRender& render = session.render();
    auto* banner = new Banner("hindrance", "error");
    QPushButton* cpu =
        banner->add_button("cpu", "Render on the CPU", "It gives the same picture, more slowly",
                           [&] { render.set_device("cpu"); });
    banner->add_button("again", "Try Again", "Start the worker again now", [&] { session.restart_render(); });
    QPushButton* change = banner->add_button("connect", "Connect…", "Change the host, or the program's path",
                                             [&] { choose_machine(session, window); });
    QPushButton* here =
        banner->add_button("here", "Work Here", "Render on this computer", [&] { move_to(session, {}); });
    QObject::connect(&render, &LiveRender::changed, banner, [=, &render] {
        const std::optional<Hindrance>& hindrance = render.hindrance();
        if (!hindrance) return banner->show_text({});
        cpu->setVisible(hindrance->kind == Hindrance::Kind::OutOfMemory);
        change->setVisible(hindrance->kind == Hindrance::Kind::NoLogin);
        here->setVisible(hindrance->kind != Hindrance::Kind::OutOfMemory);
        banner->show_text(text_of(*hindrance));
    });
    return banner;
}

} // namespace raystack::gui
