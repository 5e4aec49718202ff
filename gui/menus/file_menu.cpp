#include "files/file_commands.h"
#include "files/file_names.h"
#include "files/files.h"
#include "menus/menus.h"
#include "program/program_menu.h"
#include "screenshots/screenshot_menu.h"
#include "share/share_menu.h"
#include "style/text.h"

#include <QDir>

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;

QString as_entry(QString text) {
    return text.replace('&', "&&");
}

void list_recent(QMenu& menu, FileCommands& commands) {
    RecentFiles& recent = commands.session().files().recent;
    for (QAction* old : menu.actions()) {
        menu.removeAction(old);
        old->setObjectName({});
        old->deleteLater(); // it may be the one that was just chosen
    }
    int number = 0;
    for (const QString& name : recent.files()) {
        const fs::path file = to_path(name);
        ++number;
        const QString folder =
            menu.fontMetrics().elidedText(shown_text(file.parent_path().string()), Qt::ElideMiddle, 360);
        const QAction* action = add_action(
            &menu, {QString("file.recent.%1").arg(number),
                    QString("&%1  ").arg(number % 10) + as_entry(name_of_file(file) + "  –  " + folder),
                    {},
                    "Open " + shown_text(file.string())});
        QObject::connect(action, &QAction::triggered, &commands,
                         [&commands, file] { commands.open_recent(file); });
    }
    menu.addSeparator();
    const QAction* clear =
        add_action(&menu, {"file.recent.clear", "&Clear List", {}, "Forget the recent files"});
    QObject::connect(clear, &QAction::triggered, &recent, &RecentFiles::clear);
}

void add_recent(CommandMenu& menu, FileCommands& commands) {
    RecentFiles& recent = commands.session().files().recent;
    CommandMenu* list = menu.add_menu(
        {"file.recent", "Open &Recent", {}, "Open a file that was opened or saved lately", {"Ctrl+Shift+O"}},
        [&] { return QString(recent.files().empty() ? "No file has been opened or saved yet." : ""); });
    QObject::connect(list->menuAction(), &QAction::triggered, list, [list] {
        list->popup(QCursor::pos());
        list->setActiveAction(list->actions().front());
    });
    QObject::connect(&recent, &RecentFiles::changed, list,
                     [list, &commands] { list_recent(*list, commands); });
    menu.refresh_on(&recent, &RecentFiles::changed);
    list_recent(*list, commands);
}

void add_examples(CommandMenu& menu, FileCommands& commands, const fs::path& folder) {
    const QFileInfoList files = QDir(from_path(folder)).entryInfoList({"*.rscene"}, QDir::Files, QDir::Name);
    CommandMenu* list = menu.add_menu(
        {"file.examples", "&Examples", "examples", "Open a bundled scene, or debug a broken program"},
        [none = files.empty()] { return QString(none ? "The bundled scenes were not found." : ""); });
    for (const QFileInfo& file : files) {
        const QString name = file.completeBaseName();
        list->add({"file.example." + name,
                   as_entry(name.left(1).toUpper() + name.mid(1)),
                   {},
                   "Open the bundled " + file.fileName()},
                  [&commands, path = to_path(file.filePath())] { commands.open(path); });
    }
    add_example_programs(*list, commands, folder / "examples");
}

void add_repairs(CommandMenu& menu, FileCommands& commands) {
    Document& document = commands.session().document();
    Files& files = commands.session().files();
    menu.add(
        {"file.revert", "Re&vert", {}, "Read the scene and its assets from disk again"},
        [&] { commands.revert(); },
        [&document, without_scene = menu.without_scene()] {
            return document.scene() && document.path().empty() ? "This scene has never been saved."
                                                               : without_scene();
        });
    menu.add(
        {"file.recover",
         "Recover &Unsaved Changes",
         {},
         "Offer the autosaves of editors that ended without saving"},
        [&] { emit commands.recovery_requested(); },
        [&] { return QString(files.autosave.abandoned().empty() ? "There is nothing to recover." : ""); });
    menu.add(
        {"file.relink", "Re&link Missing Files…", "link",
         "Say where the scene's missing models and images are"},
        [&] { commands.ask_to_relink(); },
        [&] { return QString(files.assets.missing().empty() ? "No file is missing." : ""); });
    menu.refresh_on(&document, &Document::standing_changed);
    menu.refresh_on(&files.autosave, &Autosave::abandoned_changed);
    menu.refresh_on(&files.assets, &AssetLoader::missing_changed);
}

} // namespace

QMenu* make_file_menu(const Workbench& bench, const fs::path& examples) {
    auto* menu = new CommandMenu("&File", bench.session, &bench.window);
    FileCommands& commands = bench.files;
    menu->add(
        {"file.new", "&New", "new", "Start a scene with a box, a floor, a lamp and a camera", {"Ctrl+N"}},
        [&] { commands.start_new(); });
    menu->add({"file.open", "&Open…", "open", "Open a scene, a model, a capture or a screenshot", {"Ctrl+O"}},
              [&] { commands.ask_to_open(); });
    add_recent(*menu, commands);
    add_examples(*menu, commands, examples);
    add_debug_program_entry(*menu, commands);
    menu->add(
        {"file.import", "&Import…", "import", "Add a model or another scene to this one", {"Ctrl+Shift+I"}},
        [&] { commands.ask_to_import(); }, menu->without_scene());
    menu->addSeparator();
    menu->add(
        {"file.save", "&Save", "save", "Save the scene", {"Ctrl+S"}}, [&] { commands.save(); },
        menu->without_scene());
    menu->add(
        {"file.save_as", "Save &As…", {}, "Save the scene under another name", {"Ctrl+Shift+S"}},
        [&] { commands.save_as(); }, menu->without_scene());
    add_repairs(*menu, commands);
    menu->addSeparator();
    add_share_entries(*menu, bench);
    add_screenshot_menu(*menu, bench);
    menu->addSeparator();
    menu->add({"file.quit", "&Quit", "quit", "Close the editor", {"Ctrl+Q"}},
              [&window = bench.window] { window.close(); });
    return menu;
}

} // namespace raystack::gui
