#include "program/story_banner.h"

#include "files/banner.h"
#include "model/session.h"

#include <QPushButton>

namespace raystack::gui {
namespace {

constexpr const char* mending_flag = "-DFIXED";

void run_example(Session& session, bool mended) {
    ProgramSpec spec = session.program().spec();
    spec.flags = (mended ? spec.flags + " " + mending_flag : spec.flags.remove(mending_flag)).trimmed();
    session.debug(spec);
}

} // namespace

QWidget* make_story_banner(Session& session) {
    auto* banner = new Banner("story", "program");
    QPushButton* mend = banner->add_button("mend", "Mend", "Build it with -DFIXED, and run it again",
                                           [&session] { run_example(session, true); });
    QPushButton* spoil = banner->add_button("break", "Break", "Build it without -DFIXED, and run it again",
                                            [&session] { run_example(session, false); });
    const Program& program = session.program();
    QObject::connect(&program, &Program::changed, banner, [=, &program] {
        const QString story = program.active() ? program.spec().story : "";
        const bool mended = program.spec().flags.contains(mending_flag);
        banner->show_text(mended && !story.isEmpty() ? "Mended by -DFIXED. Before: " + story : story);
        mend->setHidden(mended);
        spoil->setHidden(!mended);
    });
    return banner;
}

} // namespace raystack::gui
