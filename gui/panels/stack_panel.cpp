#include "panels/stack_panel.h"

#include "panels/ray_text.h"
#include "panels/stack_view.h"
#include "style/label.h"
#include "style/text.h"

#include <QScrollArea>
#include <QTimer>
#include <QVBoxLayout>

namespace raystack::gui {

StackPanel::StackPanel(Inspection& inspection)
    : Panel(inspection, Needs::Ray, "Click a pixel to see its thread's ray stack, slot by slot."),
      heading_(new Label("stack_heading")), usage_(new Label("stack_usage")), scroller_(new QScrollArea),
      view_(new StackView(inspection)) {
    heading_->allow_clipping();
    scroller_->setWidget(view_);
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(10, 5, 10, 5);
    top->addWidget(heading_, 1);
    top->addWidget(usage_);
    auto* column = new QVBoxLayout(content());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(scroller_, 1);
    connect(&inspection, &Inspection::ray_changed, this, &StackPanel::show_ray);
}

void StackPanel::show_ray() {
    view_->reload();
    const TracedRay* ray = inspection().ray();
    if (ray == nullptr) return;
    if (const std::optional<int> capacity = inspection().tree().stack_capacity) {
        heading_->setText("After " + title_of(*ray));
        usage_->setText(
            QString("%1 of %2").arg(ray->stack.size() + ray->pushed.size()).arg(counted(*capacity, "slot")));
    } else {
        heading_->setText("Chain of bounces");
        usage_->setText(QString("depth %1 of %2").arg(ray->depth).arg(view_->rows().back().number));
    }
    usage_->set_tone(ray->dropped_pushes > 0 ? Tone::Bad : Tone::Dim);
    QTimer::singleShot(0, this, &StackPanel::scroll_to_top_of_stack); // once the view has its new height
}

void StackPanel::scroll_to_top_of_stack() {
    const std::vector<StackRow>& rows = view_->rows();
    if (rows.empty()) return;
    std::size_t top = rows.size() - 1;
    while (top > 0 && (rows[top].state == SlotState::Empty || rows[top].state == SlotState::Later)) --top;
    if (inspection().tree().stack_capacity) scroller_->ensureVisible(0, view_->height()); // held before empty
    scroller_->ensureVisible(0, view_->rect_of(top).center().y(), 0, 24);
}

} // namespace raystack::gui
