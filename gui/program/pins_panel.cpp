#include "program/pins_panel.h"

#include "style/label.h"
#include "style/swatch.h"
#include "style/text.h"
#include "style/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QStackedLayout>
#include <QTreeWidget>

namespace raystack::gui {
namespace {

enum PinColumn { PinPlace, PinBefore, PinNow, PinChange };

void show_pin_value(QTreeWidgetItem& row, PinColumn column, const SharedCapture& shown, const Look& look) {
    const std::optional<Float3> value = shown ? shown->capture.value : std::nullopt;
    row.setText(column, value ? compact_text(*value) : "");
    row.setIcon(column, value ? swatch(shown_color(*value, look)) : QIcon());
    row.setToolTip(column, value ? plain_tooltip(shown_text(to_text(*value)) + "\nThe mean of " +
                                                 counted(shown->capture.tracks.size(), "sample"))
                                 : "");
}

} // namespace

PinsPanel::PinsPanel(Session& session)
    : session_(session), pages_(new QStackedLayout(this)), list_(new QTreeWidget) {
    setAutoFillBackground(true);
    auto* invitation = new Label("placeholder", Tone::Dim);
    invitation->setText(
        "Click a pixel and press K to pin it. It is captured again after every edit, to show what changed.");
    invitation->setAlignment(Qt::AlignCenter);
    invitation->setWordWrap(true);
    invitation->setMargin(20);
    list_->setObjectName("pins");
    list_->setHeaderLabels({"Pixel", "Before the edit", "Now", "First difference"});
    list_->setRootIsDecorated(false);
    list_->setAlternatingRowColors(true);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->moveSection(PinChange, 1);
    list_->installEventFilter(this);
    pages_->addWidget(invitation);
    pages_->addWidget(list_);

    const auto pick = [this](QTreeWidgetItem* row) {
        const PinnedPixels::Pin pin = session_.pins().pins()[list_->indexOfTopLevelItem(row)];
        if (!pin.outside) session_.pick(pin.pixel, pin.change ? pin.change->landing : Landing{});
    };
    connect(list_, &QTreeWidget::itemClicked, this, pick);
    connect(list_, &QTreeWidget::itemActivated, this, pick);
    connect(&session.pins(), &PinnedPixels::changed, this, &PinsPanel::list_pins);
}

/// Delete unpins here, and must not reach the scene's selection.
bool PinsPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Delete && key != Qt::Key_X) return false;
    event->accept();
    if (const int row = list_->currentIndex().row(); row >= 0 && event->type() == QEvent::KeyPress)
        session_.pins().toggle(session_.pins().pins()[row].pixel);
    return true;
}

void PinsPanel::list_pins() {
    const std::vector<PinnedPixels::Pin>& pins = session_.pins().pins();
    const Look look = session_.picture() ? session_.picture()->look : Look{};
    pages_->setCurrentIndex(pins.empty() ? 0 : 1);
    while (list_->topLevelItemCount() > std::ssize(pins))
        delete list_->takeTopLevelItem(list_->topLevelItemCount() - 1);
    while (list_->topLevelItemCount() < std::ssize(pins)) list_->addTopLevelItem(new QTreeWidgetItem);
    for (int index = 0; const PinnedPixels::Pin& pin : pins) {
        QTreeWidgetItem& row = *list_->topLevelItem(index++);
        row.setText(PinPlace, QString("#%1  %2, %3").arg(index).arg(pin.pixel.x).arg(pin.pixel.y));
        show_pin_value(row, PinBefore, pin.outside ? nullptr : pin.before, look);
        show_pin_value(row, PinNow, pin.outside ? nullptr : pin.now, look);
        const bool compared = pin.change && !pin.outside, pending = session_.pins().pending(pin);
        const char* wait = session_.render().build().halted() ? "waiting for the kernel" : "capturing…";
        const QString idle = pin.outside ? "outside the render" : pending ? wait : "no edit yet";
        row.setText(PinChange, compared ? pin.change->summary : idle);
        row.setToolTip(PinChange, compared ? plain_tooltip(pin.change->detail) : "");
        row.setForeground(PinChange, compared && pin.change->differs ? colors::warning : colors::dim);
        row.setForeground(PinNow, pending ? colors::dim : colors::text);
    }
    list_->setColumnHidden(PinBefore,
                           std::ranges::count(pins, nullptr, &PinnedPixels::Pin::before) == std::ssize(pins));
}

} // namespace raystack::gui
