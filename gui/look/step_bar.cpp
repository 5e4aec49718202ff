#include "look/step_bar.h"

#include "look/stepper.h"
#include "panels/values_panel.h"
#include "style/label.h"
#include "style/text.h"
#include "window/dock.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QToolButton>

namespace raystack::gui {
namespace {

QLineEdit* make_condition_field(Stepper& stepper) {
    auto* field = new QLineEdit;
    field->setObjectName("condition");
    field->setPlaceholderText("a finding, or pdf < 1e-6");
    field->setToolTip(
        plain_tooltip("Where F5 and Shift+F5 stop, in this sample or another; blank stops at findings.\n"
                      "pdf < 1e-6\nobject == floor && depth >= 2\nnormal.y < 0 || direction.length != 1\n"
                      "throughput == nan"));
    QObject::connect(field, &QLineEdit::textChanged, &stepper, &Stepper::set_condition);
    QObject::connect(field, &QLineEdit::returnPressed, &stepper,
                     [&stepper] { stepper.run(Direction::Forwards); });
    return field;
}

Label* make_counter(const Inspection& inspection) {
    auto* counter = new Label("step_counter", Tone::Dim);
    counter->setToolTip("The selected step, and how many there are");
    counter->setContentsMargins(6, 0, 0, 0);
    QObject::connect(&inspection, &Inspection::step_changed, counter, [counter, &inspection] {
        const Timeline& timeline = inspection.timeline();
        counter->setText(QString("%1/%2").arg(stop_at(timeline, inspection.step()) + 1).arg(timeline.size()));
    });
    return counter;
}

Label* make_remark(const Stepper& stepper, QLineEdit* field, ValuesPanel& panel) {
    auto* remark = new Label("step_remark", Tone::Dim);
    remark->setWordWrap(true);
    remark->setContentsMargins(8, 0, 8, 4);
    remark->hide();
    QObject::connect(&stepper, &Stepper::remarked, remark, [remark](const QString& text) {
        remark->set_tone(Tone::Dim);
        remark->show_text(text);
    });
    QObject::connect(&stepper, &Stepper::refused, remark,
                     [remark, field, &panel](const QString& reason, int position) {
                         remark->set_tone(Tone::Bad);
                         remark->show_text(reason);
                         reveal_dock_of(panel);
                         field->setFocus();
                         field->setCursorPosition(position);
                         field->cursorWordForward(true);
                     });
    return remark;
}

} // namespace

void add_step_commands(const Workbench& bench, CommandMenu& debug, ValuesPanel& panel) {
    Inspection& inspection = bench.session.inspection();
    auto* stepper = new Stepper(inspection, bench.session.picker(), &bench.window);
    const CommandMenu::Obstacle without_track = [&inspection] {
        return QString(inspection.track() == nullptr ? "Click a pixel first." : "");
    };
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins({});
    row->setSpacing(1);
    const auto add = [&](const ActionSpec& spec, const CommandMenu::Run& run) {
        auto* button = new QToolButton;
        button->setObjectName(spec.id + ".button");
        button->setDefaultAction(debug.add(spec, run, without_track));
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
    };
    add({"debug.step_back", "Step &Back", "step-back", "Go to the step before", {"Shift+F10"}},
        [stepper] { stepper->step(Direction::Backwards); });
    add({"debug.step", "&Step", "step-forward", "Go to the next step", {"F10"}},
        [stepper] { stepper->step(Direction::Forwards); });
    add({"debug.step_into",
         "Step &Into Bounce",
         "step-into",
         "Follow this ray's first bounce, or enter the next scope",
         {"F11"}},
        [stepper] { stepper->step_in(); });
    add({"debug.step_out",
         "Step &Out of Bounce",
         "step-out",
         "Go back to this ray's parent, or leave the scope",
         {"Shift+F11"}},
        [stepper] { stepper->step_back_out(); });
    row->addSpacing(6);
    add({"debug.run_back",
         "Run Bac&k",
         "run-back",
         "Run back to the condition, or to the finding before",
         {"Shift+F5"}},
        [stepper] { stepper->run(Direction::Backwards); });
    add({"debug.run", "&Run On", "run-forward", "Run to the condition, or to the next finding", {"F5"}},
        [stepper] { stepper->run(Direction::Forwards); });

    QLineEdit* field = make_condition_field(*stepper);
    debug.add(
        {"debug.condition",
         "Run to Co&ndition…",
         {},
         "Type where to run to, such as pdf < 1e-6",
         {"Ctrl+F5"}},
        [field, &panel] {
            reveal_dock_of(panel);
            field->setFocus();
            field->selectAll();
        },
        without_track);
    row->addSpacing(3);
    row->addWidget(field, 1);
    row->addWidget(make_counter(inspection));
    panel.add_controls(bar, make_remark(*stepper, field, panel));
}

} // namespace raystack::gui
