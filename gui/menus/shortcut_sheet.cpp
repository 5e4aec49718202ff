#include "menus/shortcut_sheet.h"

#include "menus/actions.h"
#include "style/theme.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

using Rows = std::vector<std::pair<QString, QString>>;

void add_group(QTreeWidget& tree, const QString& title, const Rows& rows) {
    if (rows.empty()) return;
    auto* group = new QTreeWidgetItem(&tree, {title});
    group->setFont(0, bold_font());
    group->setFirstColumnSpanned(true);
    for (const auto& [keys, effect] : rows)
        (new QTreeWidgetItem(group, {keys, effect}))->setForeground(0, colors::active);
    group->setExpanded(true);
}

void add_gestures(QTreeWidget& tree) {
    add_group(tree, "3D view",
              {{"Click", "Select; with Shift, add to the selection"},
               {"Drag", "Select in a box; with Shift, add; with Ctrl, remove"},
               {"Middle-drag or Alt+drag", "Orbit"},
               {"Shift+middle or Shift+Alt+drag", "Pan"},
               {"Wheel or Ctrl+Alt+drag", "Zoom"},
               {"Shift+A", "Add an object"},
               {"Right click", "Show the menu for the selection"}});
    add_group(tree, "Render view",
              {{"Click", "Probe the pixel, or select the object, by the chosen tool"},
               {"Arrow keys", "Move the probed pixel; with Shift, by ten"},
               {"Wheel", "Zoom at the pointer"},
               {"Middle-drag or Alt+drag", "Pan"}});
    add_group(tree, "While moving, rotating or scaling",
              {{"X, Y or Z", "Lock to that axis; again, to the local one. Y is up"},
               {"Shift+X, Y or Z", "Lock to the other two axes"},
               {"Digits and minus", "Type the metres, degrees or factor"},
               {"Ctrl", "Snap"},
               {"Shift", "Move slowly"},
               {"Click or Enter", "Confirm"},
               {"Right click or Esc", "Cancel"}});
    add_group(tree, "Number fields",
              {{"Drag", "Change the value; with Shift, slowly; with Ctrl, in steps"},
               {"Click", "Type a value, as 0.5 or 0,5"},
               {"Backspace", "Reset to the default"}});
}

void collect(const QMenu& menu, Rows& rows) {
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) collect(*action->menu(), rows);
        if (!action->shortcut().isEmpty()) rows.emplace_back(keys_of(*action), help_of(*action));
    }
}

void filter(QTreeWidget& tree, const QString& words) {
    for (int i = 0; i < tree.topLevelItemCount(); ++i) {
        QTreeWidgetItem* group = tree.topLevelItem(i);
        bool any = false;
        for (int j = 0; j < group->childCount(); ++j) {
            QTreeWidgetItem* row = group->child(j);
            const QString text = QStringList{group->text(0), row->text(0), row->text(1)}.join('\n');
            row->setHidden(!text.contains(words, Qt::CaseInsensitive));
            any = any || !row->isHidden();
        }
        group->setHidden(!any);
    }
}

} // namespace

ShortcutSheet::ShortcutSheet(const QMenuBar& menus, QWidget* parent) : QDialog(parent) {
    setObjectName("shortcut_sheet");
    setWindowTitle("Shortcuts");
    resize(780, 640);

    auto* tree = new QTreeWidget;
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->setSelectionMode(QAbstractItemView::NoSelection);
    add_gestures(*tree);
    for (const QAction* title : menus.actions()) {
        Rows rows;
        collect(*title->menu(), rows);
        add_group(*tree, title->iconText(), rows);
    }
    tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);

    auto* search = new QLineEdit;
    search->setPlaceholderText("Search for a key, or for what you want to do");
    search->setClearButtonEnabled(true);
    connect(search, &QLineEdit::textChanged, tree,
            [tree](const QString& words) { filter(*tree, words.trimmed()); });

    auto* column = new QVBoxLayout(this);
    column->addWidget(search);
    column->addWidget(tree);
}

} // namespace raystack::gui
