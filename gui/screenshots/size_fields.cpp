#include "screenshots/size_fields.h"

#include "scene/parameters.h"
#include "style/text.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSpinBox>

#include <algorithm>

namespace raystack::gui {
namespace {

QSpinBox* box_for(std::string_view key, int value) {
    const Declaration& declared = parameter<Settings>(key);
    auto* box = new QSpinBox;
    box->setObjectName("screenshot." + shown_text(key));
    box->setToolTip(shown_text(declared.help));
    box->setRange(static_cast<int>(declared.range.low), static_cast<int>(declared.range.high));
    box->setValue(value);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setAlignment(Qt::AlignCenter);
    box->setMinimumWidth(64);
    return box;
}

} // namespace

SizeFields::SizeFields(const Settings& settings)
    : width_(box_for("width", settings.width)), height_(box_for("height", settings.height)),
      samples_(box_for("spp", settings.spp)), locked_(new QCheckBox("&Keep aspect ratio")),
      ratio_(static_cast<double>(settings.width) / settings.height) {
    locked_->setObjectName("screenshot.keep_aspect");
    locked_->setToolTip("Another ratio shows more or less at the sides");
    locked_->setChecked(true);
    setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(width_);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(width_);
    row->addWidget(new QLabel("×"));
    row->addWidget(height_);
    row->addWidget(locked_);
    row->addStretch();
    row->addWidget(new QLabel("Samples:"));
    row->addWidget(samples_);

    connect(width_, &QSpinBox::valueChanged, this, [this] { keep_ratio(*width_, *height_, 1 / ratio_); });
    connect(height_, &QSpinBox::valueChanged, this, [this] { keep_ratio(*height_, *width_, ratio_); });
    connect(locked_, &QCheckBox::toggled, this,
            [this] { ratio_ = static_cast<double>(width_->value()) / height_->value(); });
}

QSize SizeFields::image_size() const {
    return {width_->value(), height_->value()};
}

int SizeFields::samples() const {
    return samples_->value();
}

void SizeFields::keep_ratio(QSpinBox& edited, QSpinBox& other, double factor) {
    if (!locked_->isChecked()) return;
    const QSignalBlocker quiet_edited(edited);
    const QSignalBlocker quiet_other(other);
    const int wanted = qRound(edited.value() * factor);
    other.setValue(wanted);
    if (wanted > other.maximum()) edited.setValue(qRound(other.maximum() / factor));
}

} // namespace raystack::gui
