#include "menus/menus.h"
#include "menus/shortcut_sheet.h"
#include "style/theme.h"
#include "support/version.h"

#include <QMenuBar>
#include <QMessageBox>

namespace raystack::gui {
namespace {

void show_about(QWidget& window) {
    const QString text =
        QString("RayStack %1\nA GPU ray tracer that explains its pixels.\n\n"
                "The editor is free software under the GNU GPL, version 3 or later, and comes "
                "with no warranty. It uses Qt %2 and QCustomPlot. The renderer and the probe "
                "are under the MIT licence.")
            .arg(version(), qVersion());
    auto* box = new QMessageBox(QMessageBox::NoIcon, "About RayStack", text, QMessageBox::Close, &window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(themed_icon("raystack").pixmap(64));
    box->open();
}

void show_shortcuts(QWidget& window) {
    auto* sheet = window.findChild<QDialog*>("shortcut_sheet");
    if (sheet == nullptr) sheet = new ShortcutSheet(*window.findChild<QMenuBar*>(), &window);
    sheet->show();
    sheet->activateWindow();
}

} // namespace

QMenu* make_help_menu(const Workbench& bench) {
    QWidget& window = bench.window;
    auto* menu = new CommandMenu("Help", bench.session, &window);
    menu->add({"help.shortcuts", "&Shortcuts", "keyboard", "List every key and mouse gesture", {"F1"}},
              [&] { show_shortcuts(window); });
    menu->add({"help.about", "&About RayStack", "info", "Show the version and the licence"},
              [&] { show_about(window); });
    return menu;
}

} // namespace raystack::gui
