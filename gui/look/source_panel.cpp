#include "look/source_panel.h"

#include "analysis/steps.h"
#include "fields/controls.h"
#include "format/kernel_sources.h"
#include "look/controls.h"
#include "model/session.h"
#include "panels/value_text.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"
#include "support/version.h"

#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>
#include <set>
#include <utility>

namespace raystack::gui {
namespace {

/// The current step's values are exact, and the others short. A line that watches one value needs no name.
QString inline_text(const Capture& capture, const Track& track, std::size_t step, bool exact) {
    const EventKind kind = track.events[step].kind;
    if (kind == EventKind::Push || kind == EventKind::Pop) return detail_of(capture, track, step);
    std::vector<WatchedValue> values = step_values(capture, track, step);
    if (kind == EventKind::Ray) values.erase(values.begin());
    QStringList parts;
    for (const WatchedValue& value : values)
        parts << shown_text(value.site.name + " = " +
                            (exact && values.size() == 1 ? to_text(value) : to_short_text(value)));
    return parts.join(", ");
}

/// A capture by this very version of the renderer need not bring the kernels with it.
std::optional<std::string> source_of(const Capture& capture, const Site& site) {
    if (const auto held = capture.sources.find(site.file); held != capture.sources.end()) return held->second;
    if (capture.program || capture.version != version()) return {};
    const Capture own = with_kernel_sources({.sites = {site}});
    return own.sources.empty() ? std::nullopt : std::optional(own.sources.begin()->second);
}

/// Without a step, as in a scan, the first finding is still worth seeing.
const Site* site_to_show(const Inspection& inspection) {
    const std::vector<Finding>& findings = inspection.analysed()->findings;
    return inspection.site() == nullptr && !findings.empty() ? &findings.front().site : inspection.site();
}

} // namespace

SourcePanel::SourcePanel(Session& session)
    : Panel(session.inspection(), Needs::Nothing, {}), session_(session),
      place_(new Label("source_place", Tone::Dim)),
      files_(make_choice("source_files", "The kernel's file, and those that it includes")),
      view_(new SourceView) {
    place_->allow_clipping();
    files_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    files_->setMaximumWidth(160);
    QPushButton* edit = text_button("source_edit", "Edit");
    edit->setIcon(themed_icon("edit"));
    explain(*edit, "Open your text editor at this line (F4), or at one that you double-click");
    auto* head = new QHBoxLayout;
    head->setContentsMargins(10, 1, 4, 1);
    head->setSpacing(4);
    head->addWidget(place_, 1);
    head->addWidget(files_);
    head->addWidget(edit);
    auto* column = new QVBoxLayout(content());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(head);
    column->addWidget(view_, 1);

    connect(view_, &SourceView::line_clicked, this, &SourcePanel::go_to_line);
    connect(view_, &SourceView::line_double_clicked, this, [this](int line) { open_in_editor(line); });
    connect(edit, &QPushButton::clicked, this, [this] { open_in_editor(); });
    connect(files_, &QComboBox::activated, this,
            [this](int index) { show_kernel_at(sources_->data.files[index].path, 0); });
    connect(&session, &Session::shown_changed, this, &SourcePanel::follow_kernel);
    connect(&session.render(), &LiveRender::built, this, [this] {
        if (shows_kernel()) request_refresh(Change::Capture);
    });
    const auto return_to_capture = [this] {
        if (std::exchange(asked_, {})) request_refresh(Change::Capture);
    };
    connect(&session, &Session::pick_changed, this, return_to_capture);
    connect(&session.render(), &LiveRender::faulted, this, return_to_capture);
    refresh_with([this](Change change) { return refresh(change); });
}

std::optional<Site> SourcePanel::place() const {
    if (asked_) return asked_;
    if (!shows_kernel()) {
        const Site* site = site_to_show(inspection());
        return site != nullptr ? std::optional(*site) : std::nullopt;
    }
    return sources_ ? std::optional(Site{{}, sources_->data.files.front().path}) : std::nullopt;
}

/// A lesser change than a new capture is the user's choice of a step.
QString SourcePanel::refresh(Change change) {
    if (change != Change::Capture) asked_.reset();
    if (change == Change::Capture || shows_kernel()) file_.reset();
    if (!shows_kernel()) return show_step();
    const std::optional<Site> site = place();
    return site ? show_kernel(*site)
                : "Click a pixel to see the kernel's source, with its values line by line.";
}

QString SourcePanel::show_step() {
    files_->hide();
    const Capture& capture = *inspection().capture();
    const Site* site = site_to_show(inspection());
    if (site == nullptr) return "Nothing was recorded, so there is no line to show.";
    const bool is_shown = file_ == site->file;
    const std::optional<std::string> text = is_shown ? std::nullopt : source_of(capture, *site);
    if (!is_shown && !text)
        return "This step is at " + shown_place(*site) +
               ", but the capture does not hold the text of that file.";

    if (text) view_->set_text(*text);
    file_ = site->file;
    const Stop* stop = inspection().stop();
    const QString scope =
        stop != nullptr && stop->scope ? ", in " + shown_text(capture.sites[*stop->scope].name) : "";
    place_->setText(shown_place(*site) + scope);
    place_->setToolTip(plain_tooltip(shown_text(site->file) + "\nClick a line to go to its next step"));
    view_->annotate(notes_in(site->file), site->line);
    return {};
}

std::map<int, SourceView::Notes> SourcePanel::notes_in(const std::string& file) const {
    constexpr std::size_t furthest_back = 2000;
    const Inspection& at = inspection();
    const Capture& capture = *at.capture();
    std::map<int, SourceView::Notes> notes;
    for (const Finding& finding : at.analysed()->findings) {
        if (finding.site.file == file && notes[finding.site.line].finding.isEmpty())
            notes[finding.site.line].finding = shown_text(finding.message);
    }
    if (at.stop() == nullptr) return notes;

    const auto bounce = [&](const Stop& stop) { return stop.ray ? bounce_of(at.tree(), *stop.ray) : 0; };
    const std::size_t last = stop_at(at.timeline(), at.step());
    std::set<std::pair<std::uint32_t, EventKind>> shown;
    for (std::size_t back = 0; back <= std::min(last, furthest_back); ++back) {
        const Stop& stop = at.timeline()[last - back];
        const Event& event = at.track()->events[stop.step];
        const Site& site = capture.sites[event.site];
        if (bounce(stop) != bounce(*at.stop()) || site.file != file ||
            !shown.insert({event.site, event.kind}).second)
            continue;
        if (event.kind == EventKind::Finding)
            notes[site.line].finding = detail_of(capture, *at.track(), stop.step);
        const QString text = inline_text(capture, *at.track(), stop.step, back == 0);
        if (text.isEmpty()) continue;
        QString& values = notes[site.line].values;
        values += values.isEmpty() ? text : ", " + text;
    }
    return notes;
}

void SourcePanel::go_to_line(int line) {
    if (shows_kernel()) {
        asked_ = Site{{}, place()->file, line};
        place_->setText(shown_place(*asked_));
        return view_->annotate(view_->notes(), line);
    }
    const Inspection& at = inspection();
    const Timeline& timeline = at.timeline();
    const std::size_t here = stop_at(timeline, at.step());
    for (std::size_t ahead = 1; ahead <= timeline.size(); ++ahead) {
        const std::size_t step = timeline[(here + ahead) % timeline.size()].step;
        const Site& site = at.capture()->sites[at.track()->events[step].site];
        if (site.line != line || site.file != file_) continue;
        inspection().select_step(step);
        return;
    }
}

} // namespace raystack::gui
