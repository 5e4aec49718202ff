#include "look/stepper.h"

#include "style/text.h"

namespace raystack::gui {

Stepper::Stepper(Inspection& inspection, Picker& picker, QObject* parent)
    : QObject(parent), inspection_(inspection), picker_(picker) {
    connect(&inspection, &Inspection::step_changed, this, &Stepper::cancel);
    connect(&inspection, &Inspection::outdated_changed, this, &Stepper::cancel);
    connect(&picker, &Picker::settled, this, &Stepper::ask_for_detail);
    connect(&picker, &Picker::fetched, this, [this](const SharedCapture& capture) {
        if (!search_ || !search_->awaits_detail) return;
        const int track = search_->from.track;
        track < capture->samples().size() && capture->samples().is_loaded(track) ? search_in(capture)
                                                                                 : ask_for_detail();
    });
}

void Stepper::step(Direction direction) {
    const Timeline& timeline = inspection_.timeline();
    if (timeline.empty()) return;
    const bool forwards = direction == Direction::Forwards;
    const std::size_t next = stop_at(timeline, inspection_.step()) + (forwards ? 1 : SIZE_MAX);
    go_to(next < timeline.size() ? std::optional(timeline[next].step) : std::nullopt,
          forwards ? "This is the last step." : "This is the first step.");
}

void Stepper::step_in() {
    go_to(step_into(inspection_.timeline(), inspection_.tree(), inspection_.step()),
          inspection_.ray() != nullptr ? "No ray follows from this one."
                                       : "No scope begins after this step.");
}

void Stepper::step_back_out() {
    go_to(step_out(inspection_.timeline(), inspection_.tree(), inspection_.step()),
          inspection_.ray() != nullptr ? "This ray has no parent." : "No step follows outside this scope.");
}

void Stepper::go_to(std::optional<std::size_t> step, const QString& otherwise) {
    cancel();
    if (step)
        inspection_.select_step(*step);
    else
        emit remarked(otherwise);
}

void Stepper::set_condition(const QString& text) {
    condition_ = text;
    cancel();
}

void Stepper::run(Direction direction) {
    cancel();
    if (inspection_.track() == nullptr) return;
    Search search{{inspection_.track_index(), inspection_.step()}, direction};
    try {
        if (!condition_.trimmed().isEmpty()) search.condition = parse_condition(condition_.toStdString());
    } catch (const ConditionError& error) {
        refuse(error);
        return;
    }
    search_ = std::move(search);
    search_in(inspection_.analysed());
}

void Stepper::search_in(const SharedCapture& capture) {
    search_->awaits_detail = false;
    search_->asks = 0;
    errands_.run([this, capture, search = *search_, number = searches_, can_fetch = picker_.can_fetch()] {
        const SampleView samples = capture->samples();
        std::optional<StepPlace> found =
            search_steps(samples, search.from, search.direction, search.condition);
        int skipped = 0;
        for (; found && !found->step && !can_fetch; ++skipped) {
            const StepPlace next{found->track + (search.direction == Direction::Forwards ? 1 : -1)};
            found = search_steps(samples, next, search.direction, search.condition);
        }
        return [this, capture, found, number, skipped] {
            if (number != searches_) return;
            search_->skipped += skipped;
            conclude(capture, found);
        };
    });
}

void Stepper::conclude(const SharedCapture& capture, const std::optional<StepPlace>& found) {
    if (found && !found->step) {
        search_->from = *found;
        search_->awaits_detail = true;
        emit remarked(
            QString("Searching from sample %1 of %2…").arg(found->track).arg(capture->samples().size()));
        ask_for_detail();
        return;
    }
    const Search search = *search_;
    cancel();
    if (found && capture == inspection_.analysed()) {
        inspection_.select_track(found->track, found->step);
    } else if (found) {
        picker_.pick(*capture->capture.pixel, {capture->samples()[found->track].sample, {}, found->step});
    } else {
        try {
            if (search.condition) require_names(*search.condition, inspection_.analysed()->capture);
            const QString side = search.direction == Direction::Forwards ? "after" : "before";
            emit remarked((search.condition ? "The condition never holds " : "There is no finding ") + side +
                          " this step." +
                          (search.skipped > 0
                               ? " That leaves out " + counted(search.skipped, "sample") + " without detail."
                               : ""));
        } catch (const ConditionError& error) {
            refuse(error);
        }
    }
}

void Stepper::ask_for_detail() {
    if (!search_ || !search_->awaits_detail) return;
    if (!picker_.can_fetch()) {
        search_in(inspection_.analysed());
        return;
    }
    const int track = search_->from.track;
    const bool forwards = search_->direction == Direction::Forwards;
    picker_.fetch(forwards || search_->asks++ > 0 ? track : std::max(track + 1 - Picker::fetched_samples, 0));
}

void Stepper::refuse(const ConditionError& error) {
    const auto position =
        QString::fromUtf8(condition_.toUtf8().left(static_cast<qsizetype>(error.offset()))).size();
    const QString cause = shown_text(error.cause());
    emit refused(cause.left(1).toUpper() + cause.mid(1), static_cast<int>(position));
}

void Stepper::cancel() {
    ++searches_;
    search_.reset();
    emit remarked({});
}

} // namespace raystack::gui
