#include "edit/items.h"
#include "edit/nodes.h"
#include "menus/menus.h"
#include "model/clipboard.h"
#include "outliner/outliner_panel.h"
#include "window/dock.h"

namespace raystack::gui {
namespace {

void add_history(CommandMenu& menu, QUndoStack& history) {
    QAction* undo = menu.add(
        {"edit.undo", "&Undo", "undo", "Take back the last edit", {"Ctrl+Z"}}, [&] { history.undo(); },
        [&] { return QString(history.canUndo() ? "" : "There is nothing to undo."); });
    QAction* redo = menu.add(
        {"edit.redo", "&Redo", "redo", "Make the edit that was undone again", {"Ctrl+Shift+Z"}, {"Ctrl+Y"}},
        [&] { history.redo(); },
        [&] { return QString(history.canRedo() ? "" : "There is nothing to redo."); });
    QObject::connect(&history, &QUndoStack::indexChanged, &menu, [&history, undo, redo] {
        constexpr qsizetype longest = 40;
        undo->setText("&Undo " + history.undoText().left(longest).replace('&', "&&"));
        redo->setText("&Redo " + history.redoText().left(longest).replace('&', "&&"));
    });
}

} // namespace

QMenu* make_edit_menu(const Workbench& bench) {
    auto* menu = new CommandMenu("&Edit", bench.session, &bench.window);
    Document& document = bench.session.document();
    add_history(*menu, document.history());
    menu->addSeparator();

    const auto remove = [&](const QString& verb) {
        document.edit(verb + document.selection_name(),
                      [&](Scene& scene) { remove_nodes(scene, document.selection().ids()); });
    };
    menu->add(
        {"edit.cut", "Cu&t", {}, "Copy the selection and delete it", {"Ctrl+X"}},
        [&document, remove] {
            copy_selection(document);
            remove("Cut ");
        },
        menu->without_selection());
    menu->add(
        {"edit.copy", "&Copy", "copy", "Copy the selection, for this scene or another", {"Ctrl+C"}},
        [&] { copy_selection(document); }, menu->without_selection());
    menu->add(
        {"edit.paste", "&Paste", "paste", "Add the copied objects where they stood", {"Ctrl+V"}},
        [&] { paste_into(document); }, menu->without_scene());
    menu->add(
        {"edit.delete", "&Delete", "delete", "Delete the selection and its children", {"X"}, {"Del"}},
        [remove] { remove("Delete "); }, menu->without_selection());
    menu->add(
        {"edit.rename", "Re&name", {}, "Rename the active object in the Outliner", {"F2"}},
        [&outliner = bench.outliner] {
            reveal_dock_of(outliner);
            outliner.rename_active();
        },
        menu->without_selection());
    menu->addSeparator();
    menu->add(
        {"edit.remove_unused",
         "Remove Unu&sed Data",
         {},
         "Drop the meshes, materials and textures that nothing uses"},
        [&] { document.edit("Remove unused data", remove_unused); }, menu->without_scene());
    return menu;
}

} // namespace raystack::gui
