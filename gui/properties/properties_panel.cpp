#include "properties/properties_panel.h"

#include "properties/material_page.h"
#include "properties/object_page.h"
#include "style/theme.h"

#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

class WorldPage : public Page {
public:
    explicit WorldPage(Document& document)
        : Page(document), environment_(add(new Form<Environment>(document, "environment"))) {}

private:
    QString show_scene(const Scene& scene) override {
        environment_->show_part(&scene.environment, {.name = "the world"});
        return {};
    }

    Form<Environment>* environment_;
};

} // namespace

PropertiesPanel::PropertiesPanel(Session& session) : ScenePanel(session.document(), "edit what is in it") {
    auto* tabs = new QTabBar;
    tabs->setObjectName("property_tabs");
    tabs->setUsesScrollButtons(false);
    auto* pages = new QStackedWidget;
    const auto add = [&](const QString& icon, const QString& title, const QString& help, Page* page) {
        tabs->setTabToolTip(tabs->addTab(themed_icon(icon), title), help);
        pages->addWidget(page);
    };
    Document& document = session.document();
    add("box", "Object", "The active node, and its mesh, light or camera", new ObjectPage(document));
    add("material", "Material", "The active node's materials and textures", new MaterialPage(document));
    add("world", "World", "The light from far away", new WorldPage(document));
    connect(tabs, &QTabBar::currentChanged, pages, [this, pages](int index) {
        if (pages->isAncestorOf(window()->focusWidget())) setFocus(); // or the new page would start typing
        pages->setCurrentIndex(index);
    });
    column().addWidget(tabs);
    column().addWidget(pages);
}

} // namespace raystack::gui
