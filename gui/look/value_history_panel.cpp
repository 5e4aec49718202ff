#include "look/value_history_panel.h"

#include "analysis/closeness.h"
#include "analysis/history.h"
#include "look/chart.h"
#include "look/controls.h"
#include "panels/plot_style.h"
#include "panels/spare_column.h"
#include "panels/value_text.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QSplitter>

#include <algorithm>

namespace raystack::gui {

struct ValueHistoryPanel::Found {
    Subject subject;
    std::vector<StepPlace> places;
    std::vector<QVector<double>> components; ///< none if it is text
    int unloaded = 0;
};

ValueHistoryPanel::ValueHistoryPanel(Inspection& inspection)
    : Panel(inspection, Needs::Step,
            "Click a pixel to follow any of its values across bounces, turns or samples."),
      name_(make_choice("history_name", "The value to follow")),
      reach_(
          make_choice("history_reach", "Where to look for it", {"Here", "Everywhere", "This turn of each"})),
      follow_(make_tick_box("history_follow", "Follow", "Show whichever value is selected")),
      note_(new Label("history_note", Tone::Warning)), chart_(new Chart("Value History", false)),
      view_(new RowView("value_history", {{"Turn", 54}, {"Where", 190}, {"Value"}})) {
    QCheckBox* logarithmic = make_tick_box("history_log", "Log", "Plot on a logarithmic scale");
    follow_->setChecked(true);
    note_->setContentsMargins(10, 0, 10, 3);
    note_->allow_clipping();
    note_->hide();
    new SpareColumn(view_, Where, 480);
    QHBoxLayout* controls = make_control_row({name_, reach_, follow_, logarithmic});
    controls->setStretch(0, 1);
    lay_out_panel(*content(), controls, {note_, make_chart_and_table(chart_, view_)});

    const auto reload = [this] { request_refresh(Change::Step); };
    connect(name_, &QComboBox::activated, this, [this, reload] {
        follow_->setChecked(false);
        reload();
    });
    connect(reach_, &QComboBox::currentIndexChanged, this, reload);
    connect(follow_, &QCheckBox::toggled, this, reload);
    connect(logarithmic, &QCheckBox::toggled, chart_, &Chart::set_logarithmic);
    connect(chart_, &Chart::chosen, this, &ValueHistoryPanel::go_to);
    connect(view_, &RowView::chosen, this, &ValueHistoryPanel::go_to);
    refresh_with([this](Change change) { return refresh(change); });
}

/// Of the selected step, or of the last before it that has one.
std::string ValueHistoryPanel::selected_name() const {
    const Inspection& at = inspection();
    std::string shown = name_->currentText().toStdString();
    for (std::size_t step = at.step() + 1; step-- > 0;) {
        const std::vector<std::string_view> names = value_names(*at.capture(), at.track()->events[step]);
        if (!names.empty()) return std::ranges::count(names, shown) > 0 ? shown : std::string(names.back());
    }
    return shown;
}

QString ValueHistoryPanel::refresh(Change change) {
    const Inspection& at = inspection();
    if (change == Change::Capture) {
        const QString chosen = name_->currentText();
        name_->clear();
        for (const std::string& name : value_names(*at.capture()))
            name_->addItem(QString::fromStdString(name));
        name_->model()->sort(0);
        name_->setCurrentText(chosen);
        const QString noun = shown_text(at.samples().noun());
        reach_->setItemText(0, "This " + noun);
        reach_->setItemText(1, "Every " + noun);
    }
    if (name_->count() == 0) return "No value was watched. RS_WATCH records one.";
    if (follow_->isChecked()) name_->setCurrentText(QString::fromStdString(selected_name()));

    Subject subject{at.analysed(), name_->currentText().toStdString(),
                    static_cast<Reach>(reach_->currentIndex())};
    if (subject.reach == Reach::Track) subject.track = at.track_index();
    if (subject.reach == Reach::SameTurn) {
        const std::vector<std::size_t> steps = steps_naming(*at.capture(), *at.track(), subject.name);
        subject.turn =
            std::max<std::size_t>(std::ranges::upper_bound(steps, at.step()) - steps.begin(), 1) - 1;
    }
    if (std::exchange(wanted_, subject) == subject) {
        show_selection();
        return {};
    }
    errands_.run([this, subject] {
        return [this, found = find_turns(subject)] {
            if (found->subject == wanted_) show_turns(found);
        };
    });
    return {};
}

std::shared_ptr<ValueHistoryPanel::Found> ValueHistoryPanel::find_turns(const Subject& subject) {
    auto found = std::make_shared<Found>(Found{subject});
    const SampleView samples = subject.capture->samples();
    for (int track = 0; track < samples.size(); ++track) {
        if (subject.reach == Reach::Track && track != subject.track) continue;
        const std::vector<std::size_t> steps = steps_naming(samples.capture(), samples[track], subject.name);
        found->unloaded += steps.empty() && !samples.is_loaded(track) ? 1 : 0;
        for (std::size_t turn = 0; turn < steps.size(); ++turn)
            if (subject.reach != Reach::SameTurn || turn == subject.turn)
                found->places.push_back({track, steps[turn]});
    }
    for (qsizetype index = 0; const StepPlace& place : found->places) {
        const WatchedValue value =
            value_named(samples.capture(), samples[place.track], *place.step, subject.name);
        for (std::size_t part = 0; part < std::min(value.components.size(), channel_inks.size()); ++part) {
            const std::optional<double> number = number_of(value.components[part]);
            if (!number) continue;
            while (found->components.size() <= part)
                found->components.emplace_back(std::ssize(found->places), qQNaN());
            found->components[part][index] = *number;
        }
        ++index;
    }
    return found;
}

void ValueHistoryPanel::show_turns(const std::shared_ptr<Found>& found) {
    found_ = found;
    const bool by_track = found->subject.reach == Reach::SameTurn;
    QVector<double> keys;
    for (const StepPlace& place : found->places)
        keys << static_cast<double>(by_track ? place.track : keys.size() + 1);
    std::vector<Chart::Series> series;
    const Chart::Form form = found->subject.reach == Reach::Track ? Chart::Form::Both : Chart::Form::Points;
    for (const QVector<double>& values : found->components) {
        const bool alone = found->components.size() == 1;
        series.push_back({alone ? shown_text(found->subject.name) : QString("[%1]").arg(series.size()),
                          channel_inks.at(alone ? 2 : series.size()), values, form});
    }
    chart_->setVisible(!series.empty());
    chart_->show_series(keys, std::move(series), true);
    view_->show_rows(found->places.size(), [this](int row) { return row_of(row); });
    if (found->unloaded > 0) {
        note_->show_text("This leaves out " + counted(found->unloaded, "sample") +
                         " whose detail is not loaded.");
    } else {
        note_->show_text(found->places.empty() ? "It was not recorded here." : "");
    }
    show_selection();
}

Row ValueHistoryPanel::row_of(int index) const {
    const Subject& subject = found_->subject;
    const StepPlace& place = found_->places[index];
    const SampleView samples = subject.capture->samples();
    const WatchedValue value =
        value_named(samples.capture(), samples[place.track], *place.step, subject.name);
    const bool is_element = value.site.name != subject.name;
    const QString text = (is_element ? shown_text(value.site.name) + " = " : "") + shown_text(to_text(value));
    const QString where =
        (subject.reach == Reach::Track ? "" : shown_text(samples.title(place.track)) + ", ") +
        shown_place(value.site);
    return {{{QString::number(subject.reach == Reach::SameTurn ? subject.turn + 1 : index + 1), colors::dim},
             {where, colors::dim},
             {text, is_suspect(value) ? colors::bad : colors::text, Cell::Face::Fixed, swatch_of(value)}},
            text + "\n" + bits_text(value) + "\n" + where};
}

/// The last turn up to the selected step.
void ValueHistoryPanel::show_selection() {
    if (!found_ || found_->subject.capture != inspection().analysed()) return;
    const std::vector<StepPlace>& places = found_->places;
    const int track = inspection().track_index();
    const auto after =
        std::ranges::upper_bound(places, std::pair(track, inspection().step()), {},
                                 [](const StepPlace& place) { return std::pair(place.track, *place.step); });
    std::optional<int> index;
    if (after != places.begin() && std::prev(after)->track == track)
        index = static_cast<int>(after - places.begin() - 1);
    chart_->mark(index);
    view_->select_row(index);
}

void ValueHistoryPanel::go_to(int index) {
    if (found_->subject.capture != inspection().analysed()) return;
    const StepPlace place = found_->places[index];
    inspection().select_track(place.track, place.step);
}

} // namespace raystack::gui
