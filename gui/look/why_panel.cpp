#include "look/why_panel.h"

#include "look/controls.h"
#include "panels/spare_column.h"
#include "report/look_report.h"
#include "style/label.h"
#include "style/swatch.h"
#include "style/text.h"
#include "style/theme.h"

#include <QPushButton>

#include <cmath>

namespace raystack::gui {
namespace {

/// Up to this many samples take so little time to load that nobody need be asked.
constexpr std::size_t most_loaded_unasked = 4096;

Row part_row(const ColourPart& part, const ColourSplit& split, const QColor& ink) {
    const double share = luminance_of(part.value) / luminance_of(split.total);
    const QString name = shown_text(part.name);
    const bool broken = !std::isfinite(luminance_of(part.value));
    return {{{name, ink},
             {shown_text(share_text(part.value, split.total)),
              ink,
              {},
              {},
              std::isfinite(share) ? std::optional(share) : std::nullopt},
             {compact_text(part.value), broken ? colors::bad : ink, Cell::Face::Fixed,
              swatch(shown_color(part.value))},
             {QString::number(part.samples), colors::dim}},
            name + " adds " + shown_text(to_text(part.value)) + "\nClick for the sample that has most of it"};
}

} // namespace

WhyPanel::WhyPanel(Inspection& inspection, Survey& survey)
    : Panel(inspection, Needs::Capture,
            "Click a pixel to see which lights, bounces and objects gave it its colour."),
      survey_(survey), total_(new Label("why_total")), progress_(new Label("why_progress", Tone::Warning)),
      load_(new QPushButton("Load All")),
      view_(new RowView("why", {{"From"}, {"Share", 150}, {"Adds", 176}, {"Samples", 66}})) {
    total_->allow_clipping();
    load_->setObjectName("why_load");
    load_->setToolTip("Replay the other samples too, so that all of the colour is accounted for");
    new SpareColumn(view_, Samples, 540);
    lay_out_panel(*content(), make_control_row({total_, nullptr, progress_, load_}), {view_});

    const auto reload = [this] {
        stale_ = true;
        request_refresh(Change::Step);
    };
    connect(&survey, &Survey::changed, this, reload);
    connect(load_, &QPushButton::clicked, this, [this, reload] {
        survey_.load_all();
        reload();
    });
    connect(view_, &RowView::chosen, this, [this](int row) {
        if (tracks_[row]) this->inspection().select_track(*tracks_[row]);
    });
    refresh_with([this](Change) { return refresh(); });
}

QString WhyPanel::refresh() {
    const bool ready = survey_.prepare();
    content()->setEnabled(ready);
    if (ready && std::exchange(stale_, false)) {
        if (survey_.digests().size() <= most_loaded_unasked) survey_.load_all();
        const ColourSplit split = survey_.split();
        std::vector<Row> rows;
        tracks_.clear();
        const auto add = [&](const char* title, const std::vector<ColourPart>& parts) {
            rows.push_back({{{title, {}, Cell::Face::Bold}}, {}, colors::header});
            tracks_.emplace_back();
            for (std::size_t index = 0; const ColourPart& part : with_rest(parts, split)) {
                rows.push_back(part_row(part, split, index++ >= parts.size() ? colors::dim : colors::text));
                tracks_.emplace_back(part.brightest);
            }
        };
        add("By light", split.by_light);
        add("By bounce", split.by_bounce);
        add("By object", split.by_object);
        view_->show_rows(rows.size(), [rows](int row) { return rows[row]; });
        total_->setText("Each list adds up to " + shown_text(to_short_text(split.total)));
        progress_->show_text(survey_.progress());
        load_->setVisible(survey_.can_load() && !survey_.loading());
    }
    constexpr std::size_t headings = 3;
    if (!ready || tracks_.size() > headings) return {};
    return inspection().capture()->program ? "No colour was recorded here. RS_CONTRIBUTE records one."
                                           : "No light reaches this pixel in any of its samples.";
}

} // namespace raystack::gui
