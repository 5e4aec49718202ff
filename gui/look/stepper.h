#pragma once

#include "analysis/step_search.h"
#include "files/errands.h"
#include "model/picker.h"

namespace raystack::gui {

/// Moves the inspection's step as a debugger would.
class Stepper : public QObject {
    Q_OBJECT
public:
    Stepper(Inspection& inspection, Picker& picker, QObject* parent);

    void step(Direction direction);
    void step_in();
    void step_back_out();

    /// To the condition, or to a finding if it is blank. Samples are fetched on the way, as need be.
    void run(Direction direction);
    void set_condition(const QString& text);

    bool running() const { return search_.has_value(); }

Q_SIGNALS:
    /// Why nothing moved, or how far a run has got. Empty takes it back.
    void remarked(const QString& remark);

    /// `position` is in the condition's text.
    void refused(const QString& reason, int position);

private:
    struct Search {
        StepPlace from;
        Direction direction = Direction::Forwards;
        std::optional<Condition> condition;
        bool awaits_detail = false;
        int asks = 0;    ///< for the same sample, which a full buffer may leave out unless it comes first
        int skipped = 0; ///< samples whose detail cannot be had
    };

    void go_to(std::optional<std::size_t> step, const QString& otherwise);
    void search_in(const SharedCapture& capture);
    void conclude(const SharedCapture& capture, const std::optional<StepPlace>& found);
    void ask_for_detail();
    void refuse(const ConditionError& error);
    void cancel();

    Inspection& inspection_;
    Picker& picker_;
    QString condition_;
    std::optional<Search> search_;
    int searches_ = 0;
    Errands errands_;
};

} // namespace raystack::gui
