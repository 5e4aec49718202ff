#include "machine/device_section.h"

#include "fields/controls.h"
#include "style/text.h"

#include <QAction>
#include <QPushButton>
#include <QStandardItemModel>

namespace raystack::gui {

DeviceSection::DeviceSection(LiveRender& render)
    : render_(render), machine_(text_button("settings.machine", "")), box_(new ChoiceBox("settings.device")) {
    add_row("Machine", machine_);
    add_row("Device", box_);
    explain(*machine_, "Render on a server, through ssh.");
    connect(machine_, &QPushButton::clicked, this, [this] {
        for (QWidget* above = this; above != nullptr; above = above->parentWidget())
            if (auto* action = above->findChild<QAction*>("render.connect")) return action->trigger();
    });
    connect(box_, &QComboBox::activated, this,
            [this] { render_.set_device(box_->currentData().toString().toStdString()); });
    connect(&render, &LiveRender::changed, this, &DeviceSection::follow_render);
    list_devices();
    follow_render();
}

void DeviceSection::follow_render() {
    const std::string& host = render_.command().remote.host;
    const std::optional<protocol::Hello>& hello = render_.device();
    const bool tried_cuda = hello && (hello->device == "cuda" || !hello->why_not_cuda.empty());
    if (tried_cuda || host != host_) {
        const protocol::Hello found = tried_cuda ? *hello : protocol::Hello{};
        if (std::tie(host, found.cards, found.why_not_cuda) != std::tie(host_, cards_, why_not_cuda_)) {
            std::tie(host_, cards_, why_not_cuda_) = std::tie(host, found.cards, found.why_not_cuda);
            list_devices();
        }
    }
    machine_->setText(host.empty() ? "This computer" : shown_text(host));
    const std::string& choice = render_.device_choice();
    box_->setCurrentIndex(box_->findData(QString::fromStdString(choice == "cuda:0" ? "cuda" : choice)));
}

void DeviceSection::list_devices() {
    box_->clear();
    box_->addItem("Automatic", "auto");
    box_->addItem("CPU", "cpu");
    for (std::size_t card = 0; card < std::max<std::size_t>(cards_.size(), 1); ++card) {
        box_->addItem(cards_.empty() ? "CUDA" : QString("CUDA %1: ").arg(card) + shown_text(cards_[card]),
                      card == 0 ? "cuda" : QString("cuda:%1").arg(card));
    }
    const QString unusable = why_not_cuda_.empty() ? "" : "CUDA cannot be used: " + shown_text(why_not_cuda_);
    QStandardItem* first = static_cast<QStandardItemModel*>(box_->model())->item(box_->findData("cuda"));
    first->setEnabled(unusable.isEmpty() || !cards_.empty());
    first->setToolTip(unusable.isEmpty() ? "" : plain_tooltip(unusable));
    explain(*box_,
            ("What renders. All give the same bits. It is not saved in the scene.\n" + unusable).trimmed());
}

} // namespace raystack::gui
