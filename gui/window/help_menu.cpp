#include "window/help_menu.h"

#include "style/theme.h"
#include "support/version.h"
#include "window/actions.h"

#include <QMessageBox>

namespace raystack::gui {

HelpMenu::HelpMenu(QWidget* parent) : QMenu("&Help", parent) {
    const QAction* about =
        add_action(this, {"help.about", "&About RayStack", "info", "Show the version and the licence"});
    connect(about, &QAction::triggered, parent, [parent] {
        const QString text =
            QString("RayStack %1\nA GPU ray tracer that explains its pixels.\n\n"
                    "The editor is free software under the GNU GPL, version 3 or later, and comes "
                    "with no warranty. It uses Qt %2 and QCustomPlot. The renderer and the probe "
                    "are under the MIT licence.")
                .arg(version(), qVersion());
        auto* box = new QMessageBox(QMessageBox::NoIcon, "About RayStack", text, QMessageBox::Close, parent);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->setIconPixmap(themed_icon("raystack").pixmap(64));
        box->open();
    });
}

} // namespace raystack::gui
