#include "properties/render_settings_panel.h"

#include "fields/controls.h"
#include "kernel/kernel_commands.h"
#include "machine/device_section.h"
#include "properties/page.h"
#include "scene/region.h"

#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

class SettingsPage : public Page {
public:
    explicit SettingsPage(Session& session)
        : Page(session.document()), settings_(new Form<Settings>(document(), "settings")),
          clear_region_(text_button("settings.clear_region", "Clear Region")) {
        add(new DeviceSection(session.render()));
        add(settings_);
        QToolButton* choose = icon_button("settings.kernel", "open");
        explain(*choose, "Choose a kernel: a .cu file that defines your own integrator.");
        settings_->add_beside("integrator", choose);
        connect(choose, &QToolButton::clicked, this,
                [this, &session] { ask_for_kernel(session, *window()); });
        settings_->section("Region").add_row({}, clear_region_);
        connect(clear_region_, &QPushButton::clicked, this, [this] {
            document().edit("Clear region", [](Scene& scene) { clear_region(scene.settings); });
        });
    }

private:
    QString show_scene(const Scene& scene) override {
        settings_->show_part(&scene.settings);
        explain(*clear_region_, "Render the whole image again.",
                has_region(scene.settings) ? "" : "No region is set.");
        return {};
    }

    Form<Settings>* settings_;
    QPushButton* clear_region_;
};

} // namespace

RenderSettingsPanel::RenderSettingsPanel(Session& session)
    : ScenePanel(session.document(), "choose how it is rendered") {
    column().addWidget(new SettingsPage(session));
}

} // namespace raystack::gui
