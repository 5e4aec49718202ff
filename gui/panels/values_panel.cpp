#include "panels/values_panel.h"

#include "analysis/history.h"
#include "analysis/steps.h"
#include "panels/ray_text.h"
#include "panels/spare_column.h"
#include "panels/value_text.h"
#include "report/look_report.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QVBoxLayout>

#include <algorithm>

namespace raystack::gui {
namespace {

/// Searching the digits of more steps than this would hold up the UI thread, so only their names count.
constexpr std::size_t most_searched_values = 30'000;

class StepMatcher {
public:
    StepMatcher(const Capture& capture, const Track& track, QString wanted, bool in_values)
        : capture_(capture), track_(track), wanted_(std::move(wanted)), in_values_(in_values) {
        for (const Site& site : capture.sites) sites_.push_back(contains(site.name));
    }

    bool matches(std::size_t step) const {
        const Event& event = track_.events[step];
        if (wanted_.isEmpty() || sites_[event.site]) return true;
        return in_values_ &&
               (contains(step_name(capture_, event)) || contains(step_text(capture_, track_, step)));
    }

private:
    bool contains(const std::string& text) const {
        return QString::fromStdString(text).contains(wanted_, Qt::CaseInsensitive);
    }

    const Capture& capture_;
    const Track& track_;
    QString wanted_;
    bool in_values_;
    std::vector<bool> sites_;
};

/// A program's names are whole expressions, which may be long.
int width_of_names(const QWidget& panel, const Capture& capture) {
    constexpr int least = 136, padding = 16;
    int width = 0;
    for (const std::string& name : value_names(capture))
        width = std::max(width, panel.fontMetrics().horizontalAdvance(shown_text(name)) + padding);
    return std::clamp(width, least, std::max(least, panel.width() / 3));
}

/// Its two components are the element before and after, and no vector.
bool is_atomic_change(const Event& event, const WatchedValue& value) {
    return event.kind == EventKind::Access && access_kind(event) == AccessKind::Atomic &&
           value.components.size() == 2;
}

QString change_text(const WatchedValue& value) {
    return shown_text(to_text(value.components[0]) + " -> " + to_text(value.components[1]));
}

QString deed_of(const Capture& capture, const Event& event) {
    if (event.kind == EventKind::End) return "end";
    if (event.kind == EventKind::Finding)
        return shown_text(name_of(static_cast<FindingKind>(event.words[probe::Kind])));
    return shown_text(step_name(capture, event));
}

} // namespace

ValuesPanel::ValuesPanel(Inspection& inspection)
    : Panel(
          inspection, Needs::Step,
          "Click a pixel to step through every value that the kernel computed for it, with its source line."),
      top_(new QHBoxLayout), search_(new QLineEdit),
      view_(new RowView("values", {{"Name", 124}, {"Value"}, {"Bits", 128}, {"Source", 104}})),
      detail_(new Label("value_detail", Tone::Dim)) {
    search_->setObjectName("value_search");
    search_->setPlaceholderText("Search");
    search_->setToolTip("Show only the steps with this in their name or value");
    search_->setClearButtonEnabled(true);
    search_->setMaximumWidth(150);
    detail_->setFont(fixed_font());
    detail_->setContentsMargins(6, 3, 6, 3);
    detail_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    detail_->allow_clipping();
    new SpareColumn(view_, Source, 690);
    new SpareColumn(view_, Bits, 560);

    top_->setContentsMargins(4, 3, 6, 3);
    top_->setSpacing(6);
    top_->addWidget(search_, 1);
    auto* column = new QVBoxLayout(content());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top_);
    column->addWidget(view_, 1);
    column->addWidget(detail_);

    connect(search_, &QLineEdit::textChanged, this, [this] { request_refresh(Change::Track); });
    connect(view_, &RowView::chosen, this, [this](int row) {
        this->inspection().select_step(timeline_[lines_[row].stop].step);
        show_detail();
    });
    refresh_with([this](Change change) {
        refresh(change);
        return QString();
    });
}

void ValuesPanel::add_controls(QWidget* bar, QWidget* note) {
    top_->insertWidget(0, bar, 4);
    static_cast<QVBoxLayout*>(content()->layout())->insertWidget(1, note);
}

void ValuesPanel::refresh(Change change) {
    if (change >= Change::Track) list_lines();
    const auto stop = static_cast<std::uint32_t>(stop_at(timeline_, inspection().step()));
    if (track_->events[inspection().step()].kind == EventKind::Slots && change < Change::Track &&
        !std::ranges::binary_search(lines_, stop, {}, &Line::stop)) {
        const int scrolled = view_->verticalScrollBar()->value();
        list_lines();
        view_->doItemsLayout();
        view_->verticalScrollBar()->setValue(scrolled);
    }
    auto line = std::ranges::lower_bound(lines_, stop, {}, &Line::stop);
    if (line == lines_.end() || line->stop != stop) {
        view_->select_row({});
    } else {
        content()->layout()->activate();
        const bool begins_ray = track_->events[inspection().step()].kind == EventKind::Ray;
        if (change >= Change::Ray)
            view_->select_row(line - lines_.begin(),
                              begins_ray ? RowView::PositionAtTop : RowView::PositionAtCenter);
        if (line->part == heading) ++line;
        view_->select_row(line - lines_.begin());
    }
    show_detail();
}

void ValuesPanel::list_lines() {
    shown_ = inspection().analysed();
    track_ = inspection().track();
    timeline_ = inspection().timeline();
    ray_titles_.clear();
    for (const TracedRay& ray : inspection().tree().rays)
        ray_titles_.push_back({title_of(ray), color_of(ray), Cell::Face::Bold});

    const StepMatcher matcher(shown_->capture, *track_, search_->text().trimmed(),
                              timeline_.size() <= most_searched_values);
    const bool searching = !search_->text().trimmed().isEmpty();
    lines_.clear();
    const Stop* last = nullptr;
    for (std::uint32_t index = 0; index < timeline_.size(); ++index) {
        const Stop& stop = timeline_[index];
        const bool quiet = track_->events[stop.step].kind == EventKind::Slots && !searching &&
                           stop.step != inspection().step();
        if (quiet || !matcher.matches(stop.step)) continue;
        if (last == nullptr || last->ray != stop.ray || last->visit != stop.visit)
            lines_.push_back({index, heading});
        last = &stop;
        const int parts = track_->events[stop.step].kind == EventKind::Ray ? 3 : 1;
        for (int part = 0; part < parts; ++part) lines_.push_back({index, part});
    }
    view_->show_rows(lines_.size(), [this](int row) { return row_of(lines_[row]); });
    if (shown_->capture.program) view_->setColumnWidth(0, width_of_names(*this, shown_->capture));
}

Row ValuesPanel::heading_of(const Stop& stop) const {
    const Cell scope{stop.scope ? shown_text(shown_->capture.sites[*stop.scope].name) : "", colors::text,
                     Cell::Face::Bold};
    if (stop.ray) return {{ray_titles_[*stop.ray], {scope.text, colors::dim}}, {}, colors::header};
    if (stop.scope) return {{scope}, {}, colors::header};
    const QString kernel = shown_text(shown_->capture.launches[track_->thread.launch].site.name);
    return {{{kernel, colors::text, Cell::Face::Bold}}, {}, colors::header};
}

std::optional<WatchedValue> ValuesPanel::earlier_value(const Line& line) const {
    const std::optional<std::size_t> earlier = timeline_[line.stop].earlier;
    if (!earlier) return {};
    return step_values(shown_->capture, *track_, *earlier).at(line.part);
}

Row ValuesPanel::row_of(const Line& line) const {
    const Stop& stop = timeline_[line.stop];
    if (line.part == heading) return heading_of(stop);
    const Capture& capture = shown_->capture;
    const Event& event = track_->events[stop.step];
    const Site& site = capture.sites[event.site];
    const Cell source{shown_place(site), colors::dim};
    const QString place = shown_text(site.file) + ":" + QString::number(site.line);
    const std::vector<WatchedValue> values = step_values(capture, *track_, stop.step);
    if (values.empty()) {
        const bool bad = event.kind == EventKind::Finding;
        const QString detail = detail_of(capture, *track_, stop.step);
        const QColor ink = bad ? colors::bad : colors::dim;
        return {{{deed_of(capture, event), ink, {}, bad ? themed_icon("error") : QIcon()},
                 {detail, ink},
                 {},
                 source},
                detail + "\n" + place};
    }

    const WatchedValue& value = values[line.part];
    const std::optional<WatchedValue> earlier = earlier_value(line);
    const bool changed = earlier && to_text(*earlier) != to_text(value);
    const bool is_atomic = is_atomic_change(event, value);
    const QString length = is_atomic ? "" : length_text(value);
    QString name = shown_text(value.site.name);
    if (event.kind == EventKind::Access) name.prepend(shown_text(name_of(access_kind(event))) + " ");
    const QString decimal = is_atomic ? change_text(value) : shown_text(to_text(value));
    const QColor ink = changed ? colors::warning : colors::text;
    const Cell bits = value.bits.size() == 1 ? Cell{bits_text(value), colors::dim, Cell::Face::Fixed}
                                             : Cell{length, colors::dim};
    QStringList tooltip{name + " = " + decimal, bits_text(value), length, place};
    if (changed) tooltip.insert(1, "changed from " + shown_text(to_text(*earlier)));
    tooltip.removeAll("");
    return {{{name},
             {decimal, is_suspect(value) ? colors::bad : ink, Cell::Face::Fixed, swatch_of(value)},
             bits,
             source},
            tooltip.join('\n')};
}

void ValuesPanel::show_detail() {
    const int row = view_->currentIndex().row();
    const Line line{static_cast<std::uint32_t>(stop_at(timeline_, inspection().step())),
                    row < 0 ? 0 : std::max(lines_[row].part, 0)};
    const std::size_t step = timeline_[line.stop].step;
    const std::vector<WatchedValue> values = step_values(shown_->capture, *track_, step);
    QStringList first{shown_place(shown_->capture.sites[track_->events[step].site])};
    QString second = detail_of(shown_->capture, *track_, step);
    if (line.part < std::ssize(values)) {
        const WatchedValue& value = values[line.part];
        first << bits_text(value);
        if (!is_atomic_change(track_->events[step], value)) first << length_text(value);
        first.removeAll("");
        const std::optional<WatchedValue> earlier = earlier_value(line);
        second = "first time at this line";
        if (earlier)
            second =
                to_text(*earlier) == to_text(value) ? "unchanged" : "was " + shown_text(to_text(*earlier));
    }
    detail_->setText(first.join("  ") + "\n" + second);
    detail_->setToolTip(plain_tooltip(detail_->text()));
}

} // namespace raystack::gui
