#include "find/layer_bar.h"

#include "look/controls.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolButton>

#include <set>

namespace raystack::gui {

namespace {

QSpinBox* make_counter(const QString& id, const QString& prefix, const QString& tooltip) {
    auto* box = new QSpinBox;
    box->setObjectName(id);
    box->setPrefix(prefix);
    box->setToolTip(tooltip + ". The wheel and the arrow keys step it");
    box->setButtonSymbols(QSpinBox::NoButtons);
    box->setKeyboardTracking(false);
    box->setMinimumWidth(1);
    return box;
}

QString key_of(const LayerSpec& spec) {
    if (spec.source == LayerSpec::Source::Watched) return QString::fromStdString(spec.name);
    return std::ranges::find(standard_layers(), spec.source,
                             [](const NamedLayer& layer) { return layer.spec.source; })
        ->key;
}

} // namespace

LayerBar::LayerBar(Session& session, Layers& layers)
    : session_(session), layers_(layers), difference_(new Label("layer.difference")),
      name_(make_choice("layer.name", "Any watched value; type a name, or choose one")),
      bounce_(make_counter("layer.bounce", "Bounce ",
                           "How many rays the sample has traced by then, without shadow rays")),
      sample_(make_counter("layer.sample", "Sample ", "The sample that each pixel shows")),
      logarithmic_(make_tick_box("layer.log", "Log", "A logarithmic scale")) {
    difference_->allow_clipping();
    name_->setEditable(true);
    name_->setInsertPolicy(QComboBox::NoInsert);
    name_->setMinimumContentsLength(10);
    bounce_->setRange(-1, 999);
    bounce_->setSpecialValueText("First seen");
    auto* close = new QToolButton;
    close->setObjectName("layer.close");
    close->setIcon(themed_icon("close"));
    close->setToolTip("Show the picture again");
    QHBoxLayout* row = make_control_row({difference_, name_, bounce_, sample_, logarithmic_, nullptr, close});
    row->setStretchFactor(name_, 4);
    name_->setMaximumWidth(220);
    setLayout(row);
    setAutoFillBackground(true);

    connect(name_, &QComboBox::activated, this, &LayerBar::apply);
    connect(name_->lineEdit(), &QLineEdit::returnPressed, this, &LayerBar::apply);
    connect(bounce_, &QSpinBox::valueChanged, this, &LayerBar::apply);
    connect(sample_, &QSpinBox::valueChanged, this, &LayerBar::apply);
    connect(logarithmic_, &QCheckBox::clicked, &layers, &Layers::set_logarithmic);
    connect(close, &QToolButton::clicked, &layers, &Layers::close);
    connect(&layers, &Layers::changed, this, &LayerBar::follow);
    connect(&session.inspection(), &Inspection::capture_changed, this, [this] {
        if (layers_.spec()) list_names();
    });
    follow();
}

void LayerBar::follow() {
    setVisible(layers_.is_open());
    const std::optional<LayerSpec>& spec = layers_.spec();
    const bool sampled =
        spec && spec->source != LayerSpec::Source::BvhCost && spec->source != LayerSpec::Source::Variance;
    const std::optional<Layers::Painted>& painted = layers_.painted();
    const std::optional<Layers::Map>& map = layers_.map();
    difference_->show_text(map ? map->title + ": " + map->hint : spec ? "" : "Difference from the reference");
    logarithmic_->setVisible(!map);
    name_->setVisible(spec.has_value());
    bounce_->setVisible(spec && spec->source == LayerSpec::Source::Watched);
    sample_->setVisible(sampled);
    logarithmic_->setEnabled(painted && painted->legend.kind != Legend::Kind::Names);
    logarithmic_->setChecked(painted && painted->legend.logarithmic);
    if (!spec) return;

    const QSignalBlocker quiet_bounce(bounce_);
    const QSignalBlocker quiet_sample(sample_);
    const SharedScene& scene = session_.document().scene();
    sample_->setMaximum(scene ? scene->settings.spp - 1 : 99999);
    sample_->setValue(spec->sample);
    bounce_->setValue(spec->bounce.value_or(-1));
    if (!name_->hasFocus()) list_names();
}

void LayerBar::list_names() {
    std::set<QString> names;
    for (const NamedLayer& layer : standard_layers())
        if (layers_.obstacle(layer.spec).isEmpty()) names.insert(key_of(layer.spec));
    const Inspection& inspection = session_.inspection();
    for (const Event& event :
         inspection.track() != nullptr ? std::span(inspection.track()->events) : std::span<const Event>())
        if (event.kind == EventKind::Value)
            names.insert(QString::fromStdString(inspection.capture()->sites[event.site].name));
    name_->clear();
    name_->addItems({names.begin(), names.end()});
    name_->setCurrentText(key_of(*layers_.spec()));
}

void LayerBar::apply() {
    if (!layers_.spec() || name_->currentText().trimmed().isEmpty()) return;
    LayerSpec spec = *layers_.spec();
    if (name_->currentText() != key_of(spec))
        spec = layer_named(name_->currentText().trimmed().toStdString());
    spec.bounce = bounce_->value() >= 0 ? std::optional(bounce_->value()) : std::nullopt;
    spec.sample = sample_->value();
    if (spec != layers_.spec() && layers_.obstacle(spec).isEmpty()) layers_.adjust(spec);
}

} // namespace raystack::gui
