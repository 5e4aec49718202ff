#include "files/progress_strip.h"

#include "files/file_names.h"
#include "files/reading.h"
#include "style/label.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace raystack::gui {

ProgressStrip::ProgressStrip(const QString& id, QString verb, Reading& reading)
    : verb_(std::move(verb)), reading_(reading), text_(new Label(id + ".progress")) {
    text_->allow_clipping();
    auto* busy = new QProgressBar;
    busy->setRange(0, 0);
    busy->setFixedSize(60, 6);
    auto* cancel = new QPushButton("Cancel");
    cancel->setObjectName(id + ".cancel");
    cancel->setToolTip("Stop reading, and leave the scene as it is");
    cancel->setFocusPolicy(Qt::NoFocus);
    connect(cancel, &QPushButton::clicked, &reading, &Reading::cancel);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 12, 0);
    row->addWidget(text_);
    row->addWidget(busy);
    row->addWidget(cancel);

    constexpr int between_ticks_ms = 250;
    ticks_.setInterval(between_ticks_ms);
    ticks_.setSingleShot(true);
    connect(&ticks_, &QTimer::timeout, this, &ProgressStrip::follow);
    connect(&reading, &Reading::changed, this, &ProgressStrip::follow);
    hide();
}

void ProgressStrip::follow() {
    const std::optional<std::filesystem::path>& file = reading_.file();
    setVisible(file.has_value());
    if (!file) return;
    constexpr int widest_name = 220;
    const QString name = fontMetrics().elidedText(name_of_file(*file), Qt::ElideMiddle, widest_name);
    text_->setText(QString("%1: %2 · %3 s")
                       .arg(file->empty() ? verb_ : verb_ + " " + name, reading_.stage(),
                            QString::number(reading_.seconds())));
    ticks_.start();
}

} // namespace raystack::gui
