#include "log/history_panel.h"

#include "style/text.h"
#include "style/theme.h"

#include <QUndoView>
#include <QVBoxLayout>

namespace raystack::gui {

HistoryPanel::HistoryPanel(Session& session) : ScenePanel(session.document(), "see its edits listed") {
    Document& document = session.document();
    auto* steps = new QUndoView(&document.history());
    steps->setObjectName("history.steps");
    steps->setUniformItemSizes(true);
    steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    steps->setFocusPolicy(Qt::NoFocus); // a letter would jump to a step that starts with it
    steps->setIconSize({14, 14});
    steps->setCleanIcon(themed_icon("save"));
    steps->setToolTip("Click a step to go back or forward to it. The icon marks the saved state.");
    column().addWidget(steps);

    const auto name_the_start = [&document, steps] {
        const std::filesystem::path& path = document.path();
        steps->setEmptyLabel(document.has_forgotten_steps() ? "The earliest state that is kept"
                             : path.empty() ? "New scene"
                                            : "Opened " + shown_text(path.filename().string()));
    };
    connect(&document, &Document::replaced, this, name_the_start);
    connect(&document, &Document::standing_changed, this, [&document, name_the_start] {
        if (document.has_forgotten_steps()) name_the_start();
    });
    name_the_start();
}

} // namespace raystack::gui
