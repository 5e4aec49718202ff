#include "look/samples_panel.h"

#include "look/chart.h"
#include "look/controls.h"
#include "panels/spare_column.h"
#include "panels/value_text.h"
#include "style/label.h"
#include "style/swatch.h"
#include "style/text.h"
#include "style/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QSplitter>

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

std::string_view outcome_of(const SampleDigest& digest) {
    return digest.finding ? name_of(*digest.finding) : std::string_view(digest.end);
}

/// A program may record its rays and no colour, which is then unknown rather than black.
bool records_colour(const Track& track) {
    return std::ranges::any_of(track.events, [](const Event& event) {
        return event.kind == EventKind::Contribution || event.kind == EventKind::Result;
    });
}

bool records_any_colour(const Capture& capture) {
    return !capture.program || std::ranges::any_of(capture.tracks, records_colour);
}

/// A NaN sorts as the brightest.
std::pair<double, std::string_view> sort_key(const SampleDigest& digest, int column) {
    const double luminance = luminance_of(digest.value);
    switch (column) {
    case SamplesPanel::Value:
    case SamplesPanel::Luminance: return {std::isnan(luminance) ? HUGE_VAL : luminance, {}};
    case SamplesPanel::Rays: return {static_cast<double>(digest.rays), {}};
    case SamplesPanel::Depth: return {static_cast<double>(digest.depth), {}};
    case SamplesPanel::FirstHit: return {0, digest.first_hit};
    case SamplesPanel::Ending: return {digest.finding ? 0.0 : 1.0, outcome_of(digest)};
    default: return {};
    }
}

} // namespace

SamplesPanel::SamplesPanel(Inspection& inspection, Survey& survey)
    : Panel(inspection, Needs::Capture, "Click a pixel to see all its samples, and how their mean settles."),
      survey_(survey), facet_(make_choice("sample_facet", "Show only the samples that met something",
                                          {"All", "Object", "Material", "Light", "Depth from", "Ray kind"})),
      name_(make_choice("sample_name", "What they must have met")),
      count_(new Label("sample_count", Tone::Dim)), chart_(new Chart("Samples", true)),
      view_(new RowView("samples", {{"Sample", 68},
                                    {"Value", 176},
                                    {"Luminance", 84},
                                    {"Rays", 48},
                                    {"Depth", 54},
                                    {"First hit"},
                                    {"End"}})) {
    QCheckBox* logarithmic = make_tick_box("samples_log", "Log", "Plot on a logarithmic scale");
    count_->allow_clipping();
    name_->hide();
    view_->header()->setSectionsClickable(true);
    view_->header()->setSortIndicatorShown(true);
    view_->header()->setSortIndicator(Number, Qt::AscendingOrder);
    for (const auto& [column, width] : {std::pair(Value, 440), {FirstHit, 580}, {Depth, 520}, {Rays, 300}})
        new SpareColumn(view_, column, width);
    lay_out_panel(*content(), make_control_row({facet_, name_, count_, nullptr, logarithmic}),
                  {make_chart_and_table(chart_, view_)});

    const auto reload = [this] {
        stale_ = true;
        request_refresh(Change::Step);
    };
    connect(&survey, &Survey::changed, this, reload);
    connect(facet_, &QComboBox::currentIndexChanged, this, reload);
    connect(name_, &QComboBox::activated, this, reload);
    connect(logarithmic, &QCheckBox::toggled, chart_, &Chart::set_logarithmic);
    connect(view_->header(), &QHeaderView::sortIndicatorChanged, this, [this] {
        sort_rows();
        view_->scrollToTop();
    });
    connect(chart_, &Chart::chosen, this,
            [this](int index) { this->inspection().select_track(passed_[index]); });
    connect(view_, &RowView::chosen, this, [this](int row) { this->inspection().select_track(rows_[row]); });
    refresh_with([this](Change change) { return refresh(change); });
}

QString SamplesPanel::refresh(Change change) {
    if (inspection().track() == nullptr) return "No thread was chosen, so there are no samples.";
    const bool ready = survey_.prepare();
    content()->setEnabled(ready);
    if (!ready) return {};
    if (std::exchange(stale_, false)) {
        list_samples();
        show_selection();
    } else if (change >= Change::Track) {
        show_selection();
    }
    return {};
}

void SamplesPanel::offer_names() {
    const auto facet = static_cast<Facet>(facet_->currentIndex() - 1);
    QStringList names;
    if (facet == Facet::Depth) {
        const int deepest = std::ranges::max_element(survey_.digests(), {}, &SampleDigest::depth)->depth;
        for (int depth = 1; depth <= deepest; ++depth) names << QString::number(depth);
    } else {
        for (const std::string& name : survey_.names(facet)) names << QString::fromStdString(name);
    }
    bool same = names.size() == name_->count();
    for (int index = 0; same && index < names.size(); ++index) same = names[index] == name_->itemText(index);
    if (same) return;
    const QString chosen = name_->currentText();
    name_->clear();
    name_->addItems(names);
    name_->setCurrentText(chosen);
}

void SamplesPanel::list_samples() {
    shown_ = inspection().analysed();
    has_colours_ = records_any_colour(shown_->capture);
    const std::vector<SampleDigest>& digests = survey_.digests();
    const bool filtered = facet_->currentIndex() > 0;
    name_->setVisible(filtered);
    std::optional<SampleFilter> filter;
    if (filtered) {
        survey_.load_all();
        offer_names();
        if (name_->count() > 0)
            filter = {static_cast<Facet>(facet_->currentIndex() - 1), name_->currentText().toStdString()};
    }
    passed_.clear();
    for (int track = 0; track < std::ssize(digests); ++track)
        if (!filtered || (filter && filter->passes(digests[track]))) passed_.push_back(track);

    const QString progress = survey_.progress();
    count_->setText(
        (filtered ? QString("%1 pass").arg(passed_.size()) : QString("%1 in all").arg(passed_.size())) +
        (progress.isEmpty() ? "" : " · " + progress));
    view_->set_title(Number, as_title(shown_->samples().noun()));
    sort_rows();
    plot_samples(std::exchange(edition_, survey_.edition()) != edition_ || filtered || facet_->hasFocus());
}

void SamplesPanel::sort_rows() {
    const int column = view_->header()->sortIndicatorSection();
    const std::vector<SampleDigest>& digests = survey_.digests();
    if (!passed_.empty() && passed_.back() >= std::ssize(digests)) return;
    rows_ = passed_;
    if (column != Number)
        std::ranges::sort(rows_, {},
                          [&](int track) { return std::pair(sort_key(digests[track], column), track); });
    if (view_->header()->sortIndicatorOrder() == Qt::DescendingOrder) std::ranges::reverse(rows_);
    view_->show_rows(rows_.size(), [this](int row) { return row_of(rows_[row]); });
    if (column >= Rays) survey_.load_all();
}

void SamplesPanel::plot_samples(bool refit) {
    QVector<double> keys;
    Chart::Series values{"luminance", colors::accent.lighter(115), {}, Chart::Form::Points};
    Chart::Series means{"running mean", colors::text, {}, Chart::Form::Line};
    double sum = 0;
    for (const int track : passed_) {
        keys << track;
        values.values << luminance_of(survey_.digests()[track].value);
        sum += values.values.back();
        means.values << sum / static_cast<double>(keys.size());
    }
    chart_->setVisible(has_colours_ && std::ranges::any_of(survey_.digests(), &SampleDigest::traces_light));
    chart_->show_series(keys, {values, means}, refit);
}

Row SamplesPanel::row_of(int track) const {
    if (track >= std::ssize(survey_.digests())) return {};
    const SampleDigest& digest = survey_.digests()[track];
    const SampleView samples = shown_->samples();
    Row row{{{QString::number(samples[track].sample.value_or(track))}}, as_title(samples.title(track))};
    row.cells.resize(Ending + 1);
    if (has_colours_ && digest.traces_light) {
        row.cells[Value] = {
            compact_text(digest.value), {}, Cell::Face::Fixed, swatch(shown_color(digest.value))};
        row.cells[Luminance] = {QString::number(luminance_of(digest.value), 'g', 4), {}, Cell::Face::Fixed};
        row.tooltip += " = " + shown_text(to_text(digest.value));
    } else {
        row.cells[Value] = {shown_text(samples.title(track)), colors::dim};
    }
    if (digest.rays > 0) {
        row.cells[Rays] = {QString::number(digest.rays), colors::dim};
        row.cells[Depth] = {QString::number(digest.depth), colors::dim};
        row.cells[FirstHit] = {shown_text(digest.first_hit)};
    }
    row.cells[Ending] = {shown_text(outcome_of(digest)), digest.finding ? colors::bad : colors::dim};
    return row;
}

void SamplesPanel::show_selection() {
    const auto place_in = [&](const std::vector<int>& tracks) -> std::optional<int> {
        const auto found = std::ranges::find(tracks, inspection().track_index());
        if (found == tracks.end()) return {};
        return static_cast<int>(found - tracks.begin());
    };
    chart_->mark(place_in(passed_));
    view_->select_row(place_in(rows_));
}

} // namespace raystack::gui
