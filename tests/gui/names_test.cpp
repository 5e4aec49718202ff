// Wherever the window shows a name from a file, Qt must not take it for markup or a shortcut.
#include "gui/workshop.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QDockWidget>
#include <QLabel>
#include <QTextDocument>

namespace raystack::test {
namespace {

const QString marked_name = "<i>R&D</i>";

class Names : public Workshop {
protected:
    /// `shown` is what Qt would display of `given`.
    void expect_intact(const QString& given, const QString& shown) {
        if (!given.contains("R&")) return;
        ++sightings;
        EXPECT_TRUE(shown.contains("<i>R&D")) << given.toStdString();
    }
    void check_tooltip(const QString& text) {
        QTextDocument markup;
        markup.setHtml(text);
        expect_intact(text, Qt::mightBeRichText(text) ? markup.toPlainText() : text);
    }
    void check_caption(const QString& text) {
        expect_intact(text, QString(text).replace(QRegularExpression("&(.)"), "\\1"));
    }
    void check_rows(const QAbstractItemModel& model) {
        for (int row = 0; row < model.rowCount(); ++row)
            check_tooltip(model.index(row, 0).data(Qt::ToolTipRole).toString());
    }

    void check_window() {
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            check_tooltip(widget->toolTip());
            if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
                check_caption(button->text());
            if (const auto* view = qobject_cast<const QAbstractItemView*>(widget); view && view->model())
                check_rows(*view->model());
            const auto* label = qobject_cast<const QLabel*>(widget);
            if (label != nullptr && label->textFormat() != Qt::PlainText) expect_intact(label->text(), "");
        }
        for (const QAction* action : window.findChildren<QAction*>()) {
            check_caption(action->text());
            if (action->toolTip() != action->iconText()) check_tooltip(action->toolTip());
        }
    }

    int sightings = 0;
};

TEST_F(Names, StayPlainInEveryLabelButtonMenuAndTooltip) {
    render([](Scene& opened) {
        const std::string name = marked_name.toStdString();
        opened.textures.push_back({.id = "lost", .name = name, .file = "/absent/<i>R&D.png"});
        for (Node& each : opened.nodes) each.name = name;
        for (Material& each : opened.materials) each.name = name;
        for (Mesh& each : opened.meshes) each.name = name;
    });
    pick(on_ball);
    for (const char* id : {"ball", "lamp", "camera"}) {
        document().selection().set({id});
        find<QAction>("object.hide").trigger();
        for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
            dock->show();
            dock->raise();
            QApplication::processEvents();
        }
        check_window();
    }
    EXPECT_GT(sightings, 20);
}

} // namespace
} // namespace raystack::test
