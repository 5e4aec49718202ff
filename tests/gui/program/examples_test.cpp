// Each of the five failures is on screen, explained, once its entry in File > Examples has been chosen.
#include "gui/workshop.h"

#include "look/chart.h"
#include "look/source_view.h"
#include "look/value_history_panel.h"
#include "panels/row_view.h"

#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class Examples : public Workshop {
protected:
    Examples() { qputenv("CXX", RAYSTACK_COMPILER); }

    void wait_for_runs() {
        wait_until([&] { return !session.program().busy(); });
        ASSERT_FALSE(session.program().has_failed()) << qPrintable(session.program().status());
    }
    void open_example(const QString& name) {
        choose("file.example." + name);
        wait_for_runs();
        EXPECT_NE(words_in("story.text"), "");
        EXPECT_EQ(window.size(), QSize(1366, 768));
    }
    void wait_for_comparison() {
        wait_until([&] { return !words_in("compare_verdict").empty(); });
    }

    // Each is empty if it is out of sight.
    std::string words_in(const QString& id) {
        const auto& found = find<QLabel>(id);
        return found.visibleRegion().isEmpty() ? "" : found.text().toStdString();
    }
    std::string source_line() {
        const auto& source = find<gui::SourceView>();
        return source.visibleRegion().isEmpty() ? "" : source.text_of(source.current_line()).toStdString();
    }
    /// The rows that are scrolled into view.
    std::string rows_in(const QString& id) {
        QApplication::processEvents();
        const auto& table = find<QTreeView>(id);
        QString text;
        for (int row = 0; row < table.model()->rowCount(); ++row) {
            if (!table.viewport()->visibleRegion().intersects(table.visualRect(table.model()->index(row, 0))))
                continue;
            for (int column = 0; column < table.model()->columnCount(); ++column)
                text += table.model()->index(row, column).data().toString() + "|";
        }
        return text.toStdString();
    }
};

TEST_F(Examples, ALocalOverrunShowsItsLineAndTheFullStack) {
    open_example("local_overrun");
    EXPECT_THAT(source_line(), HasSubstr("rays[depth + 1] ="));
    EXPECT_EQ(words_in("stack_trouble"), "index 3 is outside a size of 3");
    EXPECT_THAT(rows_in("slots"), HasSubstr("2|o|"));
    EXPECT_EQ(words_in("stack_heading"), "At local_overrun.cu:29");
    EXPECT_THAT(rows_in("slots"), HasSubstr("3||past the end|"));
    EXPECT_EQ(find<QTreeView>("slots").currentIndex().siblingAtColumn(0).data().toString(), "3");
    EXPECT_EQ(inspection().capture()->program->backdrop.spheres.size(), 3U);
}

TEST_F(Examples, ASharedOverrunShowsTheFirstThreadPastTheEnd) {
    open_example("shared_overrun");
    EXPECT_THAT(source_line(), HasSubstr("all_rays[threadIdx.y"));
    EXPECT_EQ(words_in("stack_trouble"), "index 64 is outside a size of 64");
    EXPECT_EQ(inspection().track()->thread.thread, 64U);
}

TEST_F(Examples, AHalfSetRayShowsItsUnsetFields) {
    open_example("half_set_ray");
    EXPECT_THAT(source_line(), HasSubstr("finding: unset_read"));
    EXPECT_THAT(rows_in("slots"), HasSubstr("unset"));
}

TEST_F(Examples, AStaleFrameShowsTheFieldThatWasNeverWritten) {
    open_example("stale_frame");
    EXPECT_THAT(source_line(), HasSubstr("frame->hit.reflectance"));
    EXPECT_THAT(rows_in("slots"), HasSubstr("reflectance|unset"));
    EXPECT_THAT(rows_in("slots"), HasSubstr("started|true"));
}

TEST_F(Examples, AFusedMultiplyAddShowsOneUlpAndTheBranchThatItFlips) {
    open_example("fused_cutoff");
    wait_for_comparison();
    EXPECT_THAT(source_line(), HasSubstr("RS_WATCH(transmitted)"));
    EXPECT_THAT(words_in("first_value"), testing::EndsWith(", 1 ULP"));
    EXPECT_THAT(words_in("first_branch"), HasSubstr("worth_tracing flips"));

    choose("view.values");
    if (!find<QTreeView>("values").isVisible()) choose("view.values");
    ASSERT_NE(rows_in("values"), "");
    const auto& values = find<QTreeView>("values");
    EXPECT_TRUE(values.model()->match(values.model()->index(0, 0), Qt::DisplayRole, "slots").empty());
    for (const Stop& stop : inspection().timeline())
        if (inspection().track()->events[stop.step].kind == EventKind::Slots)
            inspection().select_step(stop.step);
    wait_until([&] { return values.currentIndex().siblingAtColumn(0).data().toString() == "slots"; });
}

TEST_F(Examples, TheSolverShowsTheFirstBadWriteAmongItsElementsWriters) {
    open_example("solver");
    EXPECT_THAT(source_line(), HasSubstr("atomicAdd(&x[point], by)"));
    EXPECT_THAT(rows_in("program_accesses"), HasSubstr("-> -inf"));
    EXPECT_THAT(rows_in("values"), HasSubstr("-> -inf"));
    EXPECT_THAT(rows_in("findings"), HasSubstr("shape_dependent"));
}

TEST_F(Examples, TheHashShowsBothLoopsAndTheNextProgramForgetsThem) {
    open_example("hash");
    wait_for_comparison();
    EXPECT_THAT(words_in("first_branch"), HasSubstr("16 turns in A (host) and 1 in B (kernel)"));
    EXPECT_THAT(rows_in("compare"), HasSubstr("v0|4118247010|4118247010"));
    EXPECT_THAT(rows_in("findings"), HasSubstr("runaway_loop"));

    session.debug({.target = RAYSTACK_GUI_SUBJECT, .arguments = "image", .folder = folder.path()});
    wait_for_runs();
    EXPECT_EQ(words_in("story.text"), "");
    choose("view.compare");
    wait_until([&] { return !words_in("compare_status").empty(); });
}

TEST_F(Examples, ARunawayValueShowsItsHistoryAndCanBeMended) {
    open_example("runaway_value");
    EXPECT_THAT(source_line(), HasSubstr("RS_CHECK(value == 2 * input)"));
    wait_until([&] { return !rows_in("value_history").empty(); });
    EXPECT_THAT(rows_in("value_history"), HasSubstr("|4194304|"));
    EXPECT_TRUE(find<gui::Chart>({}, &find<gui::ValueHistoryPanel>()).isVisible());

    click(find<QPushButton>("story.mend"), {5, 5});
    wait_for_runs();
    EXPECT_THAT(words_in("program_status"), HasSubstr("no findings"));
}

} // namespace
} // namespace raystack::test
