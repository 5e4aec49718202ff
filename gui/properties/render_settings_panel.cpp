#include "properties/render_settings_panel.h"

#include "fields/controls.h"
#include "kernel/kernel_commands.h"
#include "properties/page.h"
#include "scene/region.h"
#include "style/text.h"

#include <QPushButton>
#include <QStandardItemModel>
#include <QToolButton>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

class DeviceSection : public Section {
public:
    explicit DeviceSection(LiveRender& render) : render_(render), box_(new ChoiceBox("settings.device")) {
        box_->addItem("Automatic", "auto");
        box_->addItem("CPU", "cpu");
        box_->addItem("CUDA", "cuda");
        add_row("Device", box_);
        connect(box_, &QComboBox::activated, this,
                [this] { render_.set_device(box_->currentData().toString().toStdString()); });
        connect(&render, &LiveRender::changed, this, &DeviceSection::follow_render);
        follow_render();
    }

private:
    void follow_render() {
        box_->setCurrentIndex(box_->findData(QString::fromStdString(render_.device_choice())));
        // A worker that was told to use the CPU never tries CUDA, so what an earlier one found is kept.
        if (const auto& hello = render_.device();
            hello && (hello->device == "cuda" || !hello->why_not_cuda.empty()))
            why_not_cuda_ = shown_text(hello->why_not_cuda);
        const QString unusable = why_not_cuda_.isEmpty() ? "" : "CUDA cannot be used: " + why_not_cuda_;
        QStandardItem* cuda = static_cast<QStandardItemModel*>(box_->model())->item(box_->findData("cuda"));
        cuda->setEnabled(unusable.isEmpty());
        cuda->setToolTip(unusable.isEmpty() ? "" : plain_tooltip(unusable));
        explain(
            *box_,
            ("What renders. Both give the same bits. It is not saved in the scene.\n" + unusable).trimmed());
    }

    LiveRender& render_;
    ChoiceBox* box_;
    QString why_not_cuda_;
};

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
