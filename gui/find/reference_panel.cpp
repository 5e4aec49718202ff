#include "find/reference_panel.h"

#include "files/file_dialogs.h"
#include "look/controls.h"
#include "panels/row_view.h"
#include "style/label.h"
#include "style/swatch.h"
#include "style/text.h"

#include <QCheckBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace raystack::gui {

ReferencePanel::ReferencePanel(Session& session, Reference& reference, Layers& layers)
    : Panel(session.inspection(), Needs::Nothing, {}), session_(session), reference_(reference),
      layers_(layers), shown_(make_tick_box("reference.shown", "Show difference",
                                            "Show it in false colour, in place of the picture")),
      view_(new RowView("reference", {{"Pixel", 84}, {"Off by", 76}, {"Here"}, {"Reference"}})),
      status_(new Label("reference.status")) {
    auto* load = new QPushButton("Load…");
    load->setObjectName("reference.load");
    load->setToolTip("Choose the image that the picture should match");
    status_->setWordWrap(true);
    status_->setContentsMargins(8, 4, 8, 5);
    lay_out_panel(*content(), make_control_row({shown_, nullptr, load}), {view_});
    content()->layout()->addWidget(status_);

    const auto reload = [this] { request_refresh(Change::Capture); };
    connect(&reference, &Reference::changed, this, reload);
    connect(&layers, &Layers::changed, this, [this] { shown_->setChecked(layers_.shows_difference()); });
    connect(load, &QPushButton::clicked, this, &ReferencePanel::choose_file);
    connect(shown_, &QCheckBox::clicked, this,
            [this](bool on) { on ? layers_.show_difference() : layers_.close(); });
    connect(view_, &RowView::chosen, this,
            [this](int row) { session_.pick(reference_.outcome()->worst[row].pixel); });
    refresh_with([this](Change change) {
        if (change == Change::Capture) refresh();
        return QString();
    });
}

void ReferencePanel::choose_file() {
    choose_file_to_read(
        *window(), "Reference Image", session_.document().path().parent_path(),
        {name_filter("Images", {".exr", ".pfm", ".hdr", ".png", ".ppm", ".jpg", ".jpeg", ".tga", ".bmp"})},
        [this](const std::filesystem::path& path) { reference_.load(path); });
}

void ReferencePanel::refresh() {
    const std::shared_ptr<const Reference::Outcome> outcome = reference_.outcome();
    shown_->setEnabled(outcome != nullptr);
    status_->setText(reference_.status());
    status_->set_tone(outcome ? Tone::Normal : (reference_.loaded() ? Tone::Warning : Tone::Dim));
    view_->show_rows(outcome ? outcome->worst.size() : 0, [outcome](int row) {
        const Reference::Worst& worst = outcome->worst[row];
        const auto colour = [](const Float3& value) {
            return Cell{compact_text(value), {}, Cell::Face::Fixed, swatch(shown_color(value))};
        };
        return Row{{{QString("%1, %2").arg(worst.pixel.x).arg(worst.pixel.y)},
                    {shown_text(to_short_text(worst.distance)), {}, Cell::Face::Fixed},
                    colour(worst.here),
                    colour(worst.reference)},
                   shown_text(to_text(worst.here) + " against " + to_text(worst.reference))};
    });
    const auto& worst = outcome ? outcome->worst : std::vector<Reference::Worst>();
    const auto picked = std::ranges::find(worst, session_.picked(), &Reference::Worst::pixel);
    if (picked != worst.end()) view_->select_row(picked - worst.begin());
}

} // namespace raystack::gui
