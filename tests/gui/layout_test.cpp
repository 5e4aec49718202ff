// The docks, the workspaces and the help.
#include "gui/workshop.h"

#include <QLineEdit>
#include <QMenuBar>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>
#include <QTest>
#include <QToolBar>
#include <QTreeWidget>

#include <map>

namespace raystack::test {
namespace {

using namespace gui;

class Layout : public Workshop {
protected:
    ~Layout() override { QSettings().clear(); }

    static QDockWidget& dock(const QWidget& in, const QString& name) {
        return *in.findChild<QDockWidget*>("view." + name + ".dock");
    }
    static bool in_sight(const QWidget& widget) {
        QApplication::processEvents();
        return !widget.visibleRegion().isEmpty();
    }
};

TEST_F(Layout, FitsASmallScreen) {
    render();
    document().selection().set({"ball"});
    pick(on_ball);
    EXPECT_EQ(window.size(), QSize(1366, 768));
    for (const QWidget* widget : std::initializer_list<QWidget*>{&view(), &view_3d()}) {
        EXPECT_GE(widget->width(), 480);
        EXPECT_GE(widget->height(), 340);
    }
    for (const QToolBar* bar : window.findChildren<QToolBar*>())
        EXPECT_TRUE(!bar->isVisible() || bar->width() >= bar->sizeHint().width());
    for (const char* name : {"outliner", "properties", "ray_tree", "values"})
        EXPECT_TRUE(in_sight(dock(window, name))) << name;
}

TEST_F(Layout, BringsADockForwardByItsTabOrItsKey) {
    auto& tabs = *dock(window, "values").titleBarWidget()->findChild<QTabBar*>();
    wait_until([&] { return tabs.count() == 5; });
    click(tabs, tabs.tabRect(4).center());
    EXPECT_TRUE(in_sight(dock(window, "log")));
    press(Qt::Key_2, Qt::AltModifier);
    EXPECT_TRUE(in_sight(dock(window, "values")));
    press(Qt::Key_2, Qt::AltModifier);
    EXPECT_TRUE(dock(window, "values").isHidden());
}

TEST_F(Layout, KeepsEveryTabInViewAndNoDockWidensTheWindow) {
    render();
    pick(on_ball);
    window.resize(1100, 640);
    for (const Workspace workspace : {Workspace::Inspecting, Workspace::Editing}) {
        window.workspaces().enter(workspace);
        for (QDockWidget* each : window.findChildren<QDockWidget*>()) {
            if (window.dockWidgetArea(each) == Qt::LeftDockWidgetArea) continue;
            SCOPED_TRACE(qPrintable(each->objectName()));
            static_cast<Dock*>(each)->reveal();
            QTest::qWait(5);
            const auto& tabs = *each->titleBarWidget()->findChild<QTabBar*>();
            EXPECT_EQ(tabs.tabText(tabs.currentIndex()), each->windowTitle());
            EXPECT_EQ(tabs.tabRect(0).left(), 0);
            EXPECT_LE(tabs.tabRect(tabs.count() - 1).right(), tabs.width());
            EXPECT_LE(window.minimumSizeHint().width(), 1100) << each->minimumSizeHint().width();
        }
    }
}

TEST_F(Layout, IsRememberedAndCanBeReset) {
    window.use_settings();
    choose("view.outliner");
    click(*find<QWidget>("first_hint").findChild<QPushButton*>(), {5, 5});
    press(Qt::Key_PageDown, Qt::ControlModifier);
    EXPECT_FALSE(in_sight(view_3d()));
    window.close();

    MainWindow next(session, source_path("scenes"), {1366, 768});
    next.use_settings();
    next.show();
    EXPECT_FALSE(in_sight(*next.findChild<QWidget*>("first_hint")));
    EXPECT_EQ(next.workspaces().current(), Workspace::Inspecting);
    next.workspaces().enter(Workspace::Editing);
    EXPECT_TRUE(in_sight(dock(next, "history")));
    EXPECT_TRUE(dock(next, "outliner").isHidden());
    next.findChild<QAction*>("window.reset")->trigger();
    EXPECT_TRUE(in_sight(dock(next, "outliner")));
}

TEST_F(Layout, GivesEachKeyOneMeaningAndEachDisabledEntryAReason) {
    std::map<QString, QString> owners;
    for (const QAction* action : window.findChildren<QAction*>()) {
        if (!action->property("help").isValid()) continue;
        for (const QKeySequence& keys : action->shortcuts())
            EXPECT_TRUE(owners.emplace(keys.toString(), action->objectName()).second)
                << qPrintable(keys.toString());
        EXPECT_TRUE(action->isEnabled() || action->toolTip().contains('\n'))
            << qPrintable(action->objectName());
    }
    for (const QAction* title : window.menuBar()->actions())
        EXPECT_FALSE(owners.contains(QKeySequence::mnemonic(title->text()).toString()))
            << qPrintable(title->text());
    EXPECT_EQ(owners["G"], "object.move");
}

TEST_F(Layout, ListsTheKeysInASheetThatCanBeSearched) {
    press(Qt::Key_F1);
    const auto& sheet = find<QWidget>("shortcut_sheet");
    QTest::keyClicks(sheet.findChild<QLineEdit*>(), "INSTANCES");
    QStringList shown;
    for (QTreeWidgetItemIterator row(sheet.findChild<QTreeWidget*>(), QTreeWidgetItemIterator::NotHidden);
         *row != nullptr; ++row)
        shown << (*row)->text(0);
    EXPECT_EQ(shown, (QStringList{"Object", "Shift+D or Alt+D"}));
}

} // namespace
} // namespace raystack::test
