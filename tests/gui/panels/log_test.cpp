#include "gui/panels/panel_driver.h"
#include "log/history_panel.h"
#include "log/log_panel.h"
#include "log/log_view.h"
#include "support/error.h"

#include <QApplication>
#include <QClipboard>
#include <QScrollBar>
#include <QUndoView>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class LogLines : public PanelDriver {
protected:
    LogLines() { show(new gui::LogPanel(session)); }

    QString copied() {
        click("log.copy");
        return QApplication::clipboard()->text();
    }
};

TEST_F(LogLines, AreTimedPlainTextThatCanBeCopiedAndCleared) {
    emit session.noted("<b>note");
    emit session.failed(std::make_exception_ptr(InputError("no such file")));
    EXPECT_THAT(copied().toStdString(), testing::MatchesRegex("[0-9:]{8} <b>note\n[0-9:]{8} no such file"));
    click("log.clear");
    EXPECT_THAT(tooltip("log.copy"), HasSubstr("The log is empty"));
    emit session.saved("/a.rscene");
    EXPECT_THAT(copied().toStdString(), testing::MatchesRegex("[0-9:]{8} Saved /a.rscene"));
}

TEST_F(LogLines, AreBoundedAndFollowTheEnd) {
    for (int i = 0; i < 3 * gui::LogView::most_lines; ++i) {
        emit session.warned(QString("warning %1").arg(i));
        if (i % 400 == 0) QApplication::processEvents();
    }
    EXPECT_EQ(copied().count('\n') + 1, gui::LogView::most_lines);
    EXPECT_TRUE(copied().endsWith("warning 1499"));
    const QScrollBar* bar = find<gui::LogView>().verticalScrollBar();
    EXPECT_EQ(bar->value(), bar->maximum());
}

TEST_F(LogLines, RendersInARowShareOne) {
    open(small_scene());
    for (const int spp : {2, 3}) {
        document().edit("Samples", [&](Scene& changed) { changed.settings.spp = spp; });
        wait_until([&] { return session.render().state() == gui::RenderState::Finished; });
    }
    EXPECT_THAT(copied().toStdString(), HasSubstr("Rendering on CPU"));
    EXPECT_THAT(copied().toStdString(), HasSubstr("Rendered 16×8 with 3 samples"));
    EXPECT_EQ(copied().count("Rendered"), 1);
}

using HistoryRows = PanelDriver;

TEST_F(HistoryRows, AClickGoesToThatState) {
    show(new gui::HistoryPanel(session));
    open(small_scene());
    for (const int depth : {2, 3})
        document().edit("Depth", [&](Scene& changed) { changed.settings.depth = depth; });
    const auto& list = find<QUndoView>();
    EXPECT_EQ(list.model()->index(0, 0).data().toString(), "Opened test.rscene");
    for (const auto& [row, depth] : {std::pair(0, 8), {2, 3}, {1, 2}}) {
        QApplication::processEvents();
        click(list.viewport()->mapTo(&window, list.visualRect(list.model()->index(row, 0)).center()));
        EXPECT_EQ(scene().settings.depth, depth);
    }
}

} // namespace
} // namespace raystack::test
