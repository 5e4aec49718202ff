#include "panels/sample_chooser.h"

#include "panels/value_text.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QHBoxLayout>
#include <QSpinBox>
#include <QToolButton>

namespace raystack::gui {
namespace {

QString index_text(std::uint32_t index, const Extent& extent) {
    const Extent at = coordinates(index, extent);
    return extent[2] > 1 ? QString("(%1, %2, %3)").arg(at[0]).arg(at[1]).arg(at[2])
                         : QString("(%1, %2)").arg(at[0]).arg(at[1]);
}

} // namespace

SampleChooser::SampleChooser(Inspection& inspection)
    : inspection_(inspection), index_(new QSpinBox), previous_(make_stepper("previous", -1)),
      next_(make_stepper("next", 1)), title_(new Label("sample_title")),
      thread_(new Label("thread", Tone::Dim)) {
    index_->setObjectName("sample");
    index_->setToolTip("The sample whose rays are shown, counted from 0");
    index_->setButtonSymbols(QSpinBox::NoButtons);
    index_->setAlignment(Qt::AlignCenter);
    index_->setKeyboardTracking(false);
    index_->setMinimumWidth(48);
    thread_->allow_clipping();

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 2, 10, 6);
    row->setSpacing(2);
    for (QWidget* widget : std::initializer_list<QWidget*>{title_, previous_, index_, next_})
        row->addWidget(widget);
    row->addStretch();
    row->addWidget(thread_);

    connect(index_, &QSpinBox::valueChanged, this, [this](int index) { inspection_.select_track(index); });
    connect(&inspection, &Inspection::step_changed, this, &SampleChooser::show_track);
}

QToolButton* SampleChooser::make_stepper(const QString& name, int step) {
    auto* button = new QToolButton;
    button->setObjectName(name + "_sample");
    button->setIcon(themed_icon(name));
    button->setToolTip("Show the " + name + " sample");
    button->setAutoRepeat(true);
    connect(button, &QToolButton::clicked, this,
            [this, step] { inspection_.select_track(inspection_.track_index() + step); });
    return button;
}

void SampleChooser::show_track() {
    const Track* track = inspection_.track();
    setHidden(track == nullptr);
    thread_->clear();
    if (track == nullptr) return;

    const Capture& capture = *inspection_.capture();
    const int last = inspection_.samples().size() - 1;
    const QSignalBlocker quiet(index_);
    index_->setRange(0, last);
    index_->setValue(inspection_.track_index());
    previous_->setEnabled(inspection_.track_index() > 0);
    next_->setEnabled(inspection_.track_index() < last);

    const SampleView samples = inspection_.samples();
    const bool numbered = track->sample == inspection_.track_index();
    title_->setText(numbered ? "Sample" : as_title(samples.title(inspection_.track_index())));
    index_->setVisible(numbered || last > 1);
    previous_->setVisible(numbered || last > 0);
    next_->setVisible(numbered || last > 0);

    const ThreadId id = samples.thread_at(inspection_.track_index(), inspection_.step());
    const LaunchShape& shape = capture.launches[id.launch];
    const QString kernel = track->sample && capture.program ? shown_text(shape.site.name) + "  " : "";
    thread_->setText(kernel + QString("block %1  thread %2  warp %3  lane %4")
                                  .arg(index_text(id.block, shape.grid), index_text(id.thread, shape.block))
                                  .arg(id.warp())
                                  .arg(id.lane()));
    thread_->setToolTip(plain_tooltip(traces_light(*track)
                                          ? "The thread that ran this sample, whose value is " +
                                                shown_text(to_text(sample_value(*track)))
                                          : "The thread that ran this step"));
}

} // namespace raystack::gui
