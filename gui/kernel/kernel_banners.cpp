#include "kernel/kernel_banners.h"

#include "files/banner.h"
#include "kernel/kernel_commands.h"
#include "look/source_panel.h"
#include "model/session.h"
#include "style/text.h"
#include "window/dock.h"

#include <QMenu>
#include <QPushButton>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

using Standing = UserKernel::Standing;

Banner* make_trust_banner(Session& session, QWidget& window) {
    UserKernel& kernel = session.kernel();
    auto* banner = new Banner("trust", "warning");
    QPushButton* view = banner->add_button("view", "View Source", "Read the kernel, without running it", [&] {
        window.findChild<SourcePanel*>()->show_kernel_at(kernel.file(), 0);
    });
    QPushButton* run = banner->add_button("run", "Run It", "Compile and run it, until you quit the editor",
                                          [&] { kernel.agree(); });
    QPushButton* choose = banner->add_button("choose", "Choose…", "Say where the kernel is now",
                                             [&] { ask_for_kernel(session, window); });
    banner->add_button("decline", "Don't Run",
                       "Go on with the path tracer. Render > Allow Kernel to Run stays.",
                       [&] { kernel.decline(); });
    QObject::connect(&session, &Session::shown_changed, banner, [=, &kernel] {
        const bool readable = kernel.sources() != nullptr;
        if (kernel.standing() != Standing::Unasked || (!readable && kernel.trouble().empty()))
            return banner->show_text({});
        view->setVisible(readable);
        run->setVisible(readable);
        choose->setHidden(readable);
        const QString name = shown_text(kernel.file().string());
        banner->show_text(
            !readable
                ? "The path tracer is rendering, as this scene's kernel cannot be read: " +
                      shown_text(kernel.trouble())
                : (kernel.packed() ? "This capture brings a kernel, " : "This scene uses the kernel ") +
                      name +
                      ". It is code, with your access to this computer. Until you run it, the path tracer "
                      "renders.");
    });
    return banner;
}

Banner* make_unnamed_banner(Session& session, QWidget& window) {
    auto* banner = new Banner("unnamed", "kernel");
    banner->add_button("new", "New Kernel from…", "Start from an example, or from a built-in tracer",
                       [&] { window.findChild<QAction*>("kernel.new")->menu()->popup(QCursor::pos()); });
    banner->add_button("choose", "Choose…", "Render with a .cu file that defines integrate",
                       [&] { ask_for_kernel(session, window); });
    QObject::connect(&session, &Session::shown_changed, banner, [banner, &session] {
        banner->show_text(
            session.kernel().standing() == Standing::Unnamed
                ? "A kernel is an integrator of your own. Until it has a file, the path tracer renders."
                : "");
    });
    return banner;
}

Banner* make_halt_banner(Session& session, QWidget& window) {
    auto* banner = new Banner("halted", "error");
    QPushButton* errors = banner->add_button("errors", "Show Errors", "List them in the Kernel panel",
                                             [&] { find_dock(window, "kernel")->reveal(); });
    QPushButton* edit = banner->add_button("edit", "Edit", "Open the kernel in your text editor",
                                           [&] { edit_kernel(session); });
    QPushButton* again = banner->add_button("again", "Run Again", "Render with it once more, as it is",
                                            [&] { session.restart_render(); });
    QObject::connect(&session.render(), &LiveRender::changed, banner, [=, &session] {
        constexpr qsizetype longest_cause = 300;
        const BuildState& build = session.render().build();
        if (!build.halted()) return banner->show_text({});
        errors->setVisible(build.failed());
        edit->setVisible(why_kernel_cannot_be_edited(session).isEmpty());
        again->setHidden(build.failed());
        banner->show_text(build.hindrance() + ": " + build.cause().left(longest_cause));
    });
    return banner;
}

} // namespace

QWidget* make_kernel_banners(Session& session, QWidget& window) {
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (const auto make : {make_trust_banner, make_unnamed_banner, make_halt_banner})
        column->addWidget(make(session, window));
    return holder;
}

} // namespace raystack::gui
