#include "look/compare_panel.h"

#include "analysis/closeness.h"
#include "analysis/listing.h"
#include "look/controls.h"
#include "panels/value_text.h"
#include "report/compare_report.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QAction>
#include <QCheckBox>
#include <QSpinBox>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>
#include <numeric>

namespace raystack::gui {
namespace {

QString ulps_text(const std::optional<std::uint64_t>& ulps) {
    return ulps ? counted(*ulps, "ULP") : "";
}

QString first_value_text(const std::optional<ValueDifference>& first) {
    if (!first) return "No value differs here.";
    const auto side = [&](const WatchedValue& value) {
        return shown_text(first->component ? to_text(value.components[*first->component]) : to_text(value));
    };
    return QString("First value: %1%2 at %3, %4 against %5%6")
        .arg(shown_text(first->a.site.name), first->component ? QString("[%1]").arg(*first->component) : "",
             shown_place(first->step.site), side(first->a), side(first->b),
             first->ulps ? ", " + ulps_text(first->ulps) : "");
}

QString first_branch_text(const std::optional<Branch>& branch, const SideNames& names) {
    if (!branch) return "Both take the same branches.";
    if (branch->flipped)
        return "First branch: " + shown_text(branch->a->name) + " flips at " + shown_place(branch->a->site);
    const QString after = branch->after ? "after " + shown_place(branch->after->site) : "at the start";
    const auto enters = [](const std::optional<Step>& step) {
        return step && step->kind == EventKind::ScopeBegin;
    };
    if (branch->loop && enters(branch->a) != enters(branch->b))
        return QString("First branch: %1, the loop runs for %2 in A (%3) and %4 in B (%5)")
            .arg(after, counted(branch->loop->a, "turn"), shown_text(names.a),
                 QString::number(branch->loop->b), shown_text(names.b));
    const QString turns =
        branch->loop ? QString(" (%1 against %2)").arg(counted(branch->loop->a, "turn")).arg(branch->loop->b)
                     : "";
    return QString("First branch: %1, A %2 and B %3%4")
        .arg(after, shown_text(describe_step(branch->a)), shown_text(describe_step(branch->b)), turns);
}

QString cause_text(const Cause& cause) {
    if (cause.kind == Cause::Kind::Unrepeatable) return "Cause: " + shown_text(describe(cause));
    if (cause.kind == Cause::Kind::Rounding) return "Cause: rounding alone. Both take the same path.";
    return shown_text("Cause: " + describe(cause) + "; A " + cause.a + ", B " + cause.b) +
           (cause.last ? "\nJust before: " + shown_text(describe(*cause.last)) : "");
}

QString verdict_text(const CaptureDifference& difference) {
    if (difference.equal()) return "Equal in all " + counted(difference.compared, "value");
    if (difference.differing > 0)
        return QString("%1 of %2 differ")
            .arg(difference.differing)
            .arg(counted(difference.compared, "value"));
    return difference.branch ? "The steps differ" : "Only results or findings differ";
}

/// The first component that differs, of the first value that does.
std::optional<std::pair<std::size_t, std::size_t>> first_disagreement(const Step& a, const Step& b) {
    for (std::size_t part = 0; part < std::min(a.values.size(), b.values.size()); ++part) {
        const std::vector<Scalar>& x = a.values[part].components;
        const std::vector<Scalar>& y = b.values[part].components;
        for (std::size_t component = 0; component < std::min(x.size(), y.size()); ++component)
            if (!agree(x[component], y[component], 0)) return std::pair(part, component);
    }
    return {};
}

Row paired_row(const DiffRow& pair) {
    const Step& step = pair.either();
    const auto differing = pair.a && pair.b ? first_disagreement(*pair.a, *pair.b) : std::nullopt;
    const std::size_t part = differing ? differing->first : step.values.size() - 1;
    const QColor ink = pair.a && pair.b ? colors::warning : colors::bad;
    QStringList tooltip{shown_text(step.name) + " at " + shown_place(step.site)};
    const auto side = [&](const char* name, const std::optional<Step>& own) -> Cell {
        if (!own) return {"–", colors::faint};
        if (own->values.empty()) return {"yes", pair.differs ? ink : colors::faint};
        for (const WatchedValue& value : own->values)
            tooltip << name + shown_text(value.site.name + " = " + to_text(value));
        const WatchedValue& value = own->values[part];
        QString text = shown_text(value.components.size() == 1 ? to_text(value) : to_short_text(value));
        if (differing && value.components.size() > 1)
            text = QString("[%1] ").arg(differing->second) +
                   shown_text(to_text(value.components[differing->second]));
        return {text, pair.differs ? ink : colors::dim, Cell::Face::Fixed};
    };
    const bool is_part = differing && step.kind == EventKind::Ray;
    Row row{{{shown_text(is_part ? step.values[part].site.name : step.name),
              pair.differs ? colors::text : colors::dim},
             side("A: ", pair.a),
             side("B: ", pair.b)}};
    if (differing) {
        const auto ulps = ulps_between(pair.a->values[part].components[differing->second],
                                       pair.b->values[part].components[differing->second]);
        if (ulps)
            row.cells.push_back({*ulps < 100'000 ? QString::number(*ulps)
                                                 : QString::number(static_cast<double>(*ulps), 'e', 1),
                                 ink});
    }
    row.tooltip = tooltip.join('\n');
    return row;
}

} // namespace

struct ComparePanel::Result {
    SharedCapture a, b;
    CaptureDifference whole;
    int track = 0;
    std::optional<Listing> listing;
    std::vector<std::size_t> differing;
};

ComparePanel::ComparePanel(Session& session, Comparison& comparison, const QList<QAction*>& commands)
    : Panel(session.inspection(), Needs::Nothing, {}), session_(session), comparison_(comparison),
      body_(new QWidget), status_(new Label("compare_status", Tone::Dim)),
      verdict_(new Label("compare_verdict")), cause_(new Label("compare_cause")),
      first_value_(new Label("first_value")), first_branch_(new Label("first_branch")), track_(new QSpinBox),
      only_differences_(
          make_tick_box("only_differences", "Only differences", "Leave out the steps that agree")),
      view_(new RowView("compare", {{"Step", 128}, {"A"}, {"B"}, {"ULPs", 66}})) {
    QHBoxLayout* buttons = make_control_row({});
    buttons->setSpacing(2);
    for (QAction* command : commands) {
        auto* button = new QToolButton;
        button->setObjectName(command->objectName() + ".button");
        button->setDefaultAction(command);
        button->setProperty("framed", true);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    status_->setAlignment(Qt::AlignCenter);
    status_->setWordWrap(true);
    status_->setMargin(20);
    verdict_->setFont(bold_font());
    verdict_->allow_clipping();
    for (Label* label : {cause_, first_value_, first_branch_}) {
        label->setWordWrap(true);
        label->setContentsMargins(8, 0, 8, 3);
    }
    track_->setObjectName("compare_sample");
    track_->setToolTip("Which of the captures' samples is listed");
    track_->setButtonSymbols(QSpinBox::NoButtons);
    track_->setKeyboardTracking(false);
    lay_out_panel(*body_, make_control_row({verdict_, nullptr, track_, only_differences_}),
                  {cause_, first_value_, first_branch_, view_});
    lay_out_panel(*content(), buttons, {status_, body_});
    static_cast<QVBoxLayout*>(content()->layout())->setStretchFactor(status_, 1);

    connect(&comparison, &Comparison::changed, this, [this] {
        stale_ = true;
        request_refresh(Change::Step);
    });
    connect(track_, &QSpinBox::valueChanged, this, [this](int track) { compare(track); });
    connect(only_differences_, &QCheckBox::toggled, this, &ComparePanel::list_rows);
    connect(view_, &RowView::chosen, this, [this](int row) { go_to(rows_[row]); });
    refresh_with([this](Change change) {
        if (std::exchange(stale_, false)) {
            const std::optional<Cause>& cause = comparison_.cause();
            compare(cause ? std::optional(cause->sample) : std::nullopt);
        } else if (inspects_b() && change < Change::Capture) {
            const int track = this->inspection().track_index();
            track == result_->track ? show_selection() : compare(track);
        }
        return QString();
    });
}

void ComparePanel::compare(std::optional<int> track) {
    ++requests_;
    const SharedCapture a = comparison_.a();
    const SharedCapture b = comparison_.b();
    if (!b || !result_) {
        result_.reset();
        body_->hide();
        const QString idle =
            b ? "Comparing…"
              : "Hold a capture, then click another pixel or edit the scene; or replay the pixel on the "
                "other device; or open captures from files.";
        status_->show_text(comparison_.status().isEmpty() ? idle : comparison_.status());
    }
    if (!b) return;
    const auto known = result_ && result_->a == a && result_->b == b ? result_ : nullptr;
    errands_.run([this, a, b, track, known, number = requests_] {
        auto result = std::make_shared<Result>(
            Result{a, b, known ? known->whole : compare_captures(a->capture, b->capture)});
        if (const int shared = std::min(a->samples().size(), b->samples().size()); shared > 0) {
            result->track = std::min(
                track ? *track : first_differing_track(a->samples(), b->samples()).value_or(b->telling_track),
                shared - 1);
            result->differing =
                result->listing.emplace(a->samples(), b->samples(), result->track).differing_rows();
        }
        return [this, result, number] {
            if (number != requests_) return;
            result_ = result;
            show_result();
        };
    });
}

void ComparePanel::show_result() {
    const Result& result = *result_;
    const SideNames& names = comparison_.names();
    status_->hide();
    body_->show();
    verdict_->setText(verdict_text(result.whole));
    verdict_->set_tone(result.whole.equal() ? Tone::Good : Tone::Warning);
    verdict_->setToolTip(plain_tooltip(QString::fromStdString(text_report(result.whole, names)).trimmed()));
    view_->set_title(SideA, names.a == "A" ? "A" : "A: " + shown_text(names.a));
    view_->set_title(SideB, names.b == "B" ? "B" : "B: " + shown_text(names.b));

    const int shared = std::min(result.a->samples().size(), result.b->samples().size());
    const QSignalBlocker quiet(track_);
    track_->setVisible(shared > 1);
    track_->setPrefix(as_title(result.a->samples().noun()) + " ");
    track_->setRange(0, shared - 1);
    track_->setValue(result.track);
    const TrackDifference found = result.listing ? result.listing->difference() : TrackDifference{};
    const bool summary = result.listing && result.listing->is_summary();
    first_value_->show_text(result.whole.equal() ? "" : first_value_text(found.first));
    first_branch_->show_text(result.whole.equal() ? "" : first_branch_text(found.branch, names));
    if (summary)
        first_branch_->show_text("One side lacks this sample's detail, so only its result is compared.");
    first_value_->set_tone(found.first ? Tone::Normal : Tone::Dim);
    first_branch_->set_tone(found.branch && !summary ? Tone::Normal : Tone::Dim);
    show_cause();
    list_rows();
}

void ComparePanel::show_cause() {
    const std::optional<Cause>& cause = comparison_.cause();
    cause_->show_text(tells_cause() ? cause_text(*cause) : "");
    if (tells_cause()) first_branch_->hide();
    if (!cause) return;
    const QString pixel = QString("Pixel %1, %2 ").arg(cause->pixel.x).arg(cause->pixel.y);
    verdict_->setText(
        pixel + (cause->change > 0 ? "changes by " + shown_text(change_text(cause->change)) : "is the same"));
    verdict_->set_tone(cause->change > 0 ? Tone::Warning : Tone::Good);
    verdict_->setToolTip(plain_tooltip(shown_text(samples_text(*cause))));
}

bool ComparePanel::tells_cause() const {
    const std::optional<Cause>& cause = comparison_.cause();
    return cause && cause->change > 0 && cause->sample == result_->track;
}

void ComparePanel::list_rows() {
    if (!result_) return;
    rows_ = result_->differing;
    if (!only_differences_->isChecked()) {
        rows_.resize(result_->listing ? result_->listing->size() : 0);
        std::iota(rows_.begin(), rows_.end(), 0);
    }
    const auto blamed = tells_cause()
                            ? std::optional(result_->listing->row_of(comparison_.cause()->step, false))
                            : std::nullopt;
    view_->show_rows(rows_.size(), [this, blamed, result = result_](int index) {
        const TrackDifference& found = result->listing->difference();
        const std::size_t at = rows_[index];
        Row row = paired_row((*result->listing)[at]);
        if (found.first && found.first->row == at) row.cells[Name].icon = themed_icon("warning");
        if (found.branch && found.branch->row == at) row.cells[Name].icon = themed_icon("error");
        if (at == blamed) row.background = with_alpha(colors::warning, 50);
        return row;
    });
    if (result_->differing.empty()) return;
    content()->layout()->activate();
    const auto first =
        std::ranges::lower_bound(rows_, blamed.value_or(result_->differing.front())) - rows_.begin();
    view_->scrollTo(view_->model()->index(static_cast<int>(first), 0), RowView::PositionAtCenter);
}

std::optional<bool> ComparePanel::inspects_b() const {
    const SharedCapture& inspected = inspection().analysed();
    if (!result_ || !result_->listing || (inspected != result_->a && inspected != result_->b)) return {};
    return inspected == result_->b;
}

void ComparePanel::go_to(std::size_t row) {
    const std::shared_ptr<const Result> result = result_;
    if (!inspects_b()) {
        session_.picker().clear(); // or it would replace the capture with one of its pixel
        inspection().show(result->b);
    }
    const bool in_b = inspection().analysed() == result->b;
    const std::optional<std::size_t> event = result->listing->event_at(row, in_b);
    const bool enters_scope =
        event &&
        (in_b ? result->b : result->a)->samples()[result->track].events[*event].kind == EventKind::ScopeBegin;
    const std::size_t next = std::min(row + 1, result->listing->size() - 1);
    inspection().select_track(result->track, enters_scope ? result->listing->event_at(next, in_b) : event);
}

void ComparePanel::show_selection() {
    const auto found =
        std::ranges::lower_bound(rows_, result_->listing->row_of(inspection().step(), *inspects_b()));
    view_->select_row(found != rows_.end() ? std::optional<int>(found - rows_.begin()) : std::nullopt);
}

} // namespace raystack::gui
