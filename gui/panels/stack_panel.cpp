#include "panels/stack_panel.h"

#include "panels/ray_text.h"
#include "panels/slot_table.h"
#include "panels/stack_view.h"
#include "panels/value_text.h"
#include "style/label.h"
#include "style/text.h"

#include <QScrollArea>
#include <QTimer>
#include <QVBoxLayout>

#include <algorithm>

namespace raystack::gui {
namespace {

/// The index, if the event is an access outside those slots.
std::optional<int> stray_index(const Event& event, const Snapshot& snapshot) {
    const bool strays = event.kind == EventKind::Finding &&
                        static_cast<FindingKind>(event.words[probe::Kind]) == FindingKind::OutOfBounds &&
                        event.words[probe::ArrayName] == 0 &&
                        static_cast<int>(event.words[probe::B]) == snapshot.size;
    return strays ? std::optional(static_cast<int>(event.words[probe::A])) : std::nullopt;
}

} // namespace

StackPanel::StackPanel(Inspection& inspection)
    : Panel(inspection, Needs::Step, "Click a pixel to see its thread's ray stack, slot by slot."),
      heading_(new Label("stack_heading")), usage_(new Label("stack_usage")),
      trouble_(new Label("stack_trouble", Tone::Bad)), scroller_(new QScrollArea),
      view_(new StackView(inspection)),
      fields_(new RowView("slots", {{"Slot", 48}, {"Field", 84}, {"Value"}})) {
    trouble_->setWordWrap(true);
    trouble_->setContentsMargins(10, 0, 10, 5);
    fields_->hide();
    heading_->allow_clipping();
    scroller_->setWidget(view_);
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(10, 5, 10, 5);
    top->setSpacing(8);
    top->addWidget(heading_, 1);
    top->addWidget(usage_);
    auto* column = new QVBoxLayout(content());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(trouble_);
    column->addWidget(scroller_, 1);
    column->addWidget(fields_, 1);
    refresh_with([this](Change) { return refresh(); });
}

QString StackPanel::refresh() {
    const Inspection& at = inspection();
    const std::optional<Snapshot> snapshot =
        at.capture()->program ? snapshot_before(*at.capture(), *at.track(), at.step()) : std::nullopt;
    if (!snapshot && at.ray() == nullptr) return "No Stack or Array has been used up to this step.";
    scroller_->setHidden(snapshot.has_value());
    fields_->setHidden(!snapshot);
    const bool explains = snapshot && at.track()->events[at.step()].kind == EventKind::Finding;
    trouble_->show_text(explains ? detail_of(*at.capture(), *at.track(), at.step()) : "");
    snapshot ? show_snapshot(*snapshot) : show_rays();
    return {};
}

void StackPanel::show_snapshot(const Snapshot& snapshot) {
    const Inspection& at = inspection();
    std::optional<StackState> stack;
    if (at.tree().stack_capacity == snapshot.capacity) stack = stack_at(*at.track(), at.tree(), at.step());
    const Event& event = at.track()->events[at.step()];
    const std::optional<int> stray = stray_index(event, snapshot);
    // Every access records the slots if they have changed; between accesses, a write may be missing.
    const bool at_access = stray || event.kind == EventKind::Slots || event.kind == EventKind::Push ||
                           event.kind == EventKind::Pop;
    const QString recorded = shown_place(snapshot.site);
    heading_->setText("At " + shown_place(*at.site()) + (at_access ? "" : ", as last recorded"));
    heading_->setToolTip(
        plain_tooltip(at_access ? "The slots as the selected step found them"
                                : "The slots as they were last recorded, before the access at " + recorded));
    usage_->setText(QString("%1 of %2")
                        .arg(stack ? std::ssize(stack->held) : snapshot.size)
                        .arg(counted(snapshot.capacity, "slot")));
    usage_->set_tone(stack && stack->dropped > 0 ? Tone::Bad : Tone::Dim);
    std::vector<Row> rows = slot_rows(snapshot, stack);
    const int stray_at = stray.value_or(0) < 0 ? 0 : static_cast<int>(rows.size());
    if (stray) rows.insert(rows.begin() + stray_at, stray_row(*stray));
    fields_->show_rows(rows.size(), [rows](int row) { return rows[row]; });
    fields_->resizeColumnToContents(0);
    fields_->resizeColumnToContents(1);
    content()->layout()->activate();
    if (trouble_->isHidden()) return;
    const auto kind = static_cast<FindingKind>(event.words[probe::Kind]);
    fields_->select_row(stray ? stray_at : focus_row(snapshot, kind == FindingKind::UnsetRead),
                        RowView::PositionAtCenter);
}

void StackPanel::show_rays() {
    view_->reload();
    heading_->setToolTip({});
    const TracedRay& ray = *inspection().ray();
    const std::vector<StackRow>& rows = view_->rows();
    if (const std::optional<int> capacity = inspection().tree().stack_capacity) {
        const auto held = std::ranges::count_if(rows, [](const StackRow& row) {
            return row.state == SlotState::Waiting || row.state == SlotState::Pushed;
        });
        heading_->setText("At " + shown_place(*inspection().site()) + ", in " + title_of(ray));
        usage_->setText(QString("%1 of %2").arg(held).arg(counted(*capacity, "slot")));
    } else {
        heading_->setText("Chain of bounces");
        usage_->setText(QString("depth %1 of %2").arg(ray.depth).arg(rows.back().number));
    }
    usage_->set_tone(!rows.empty() && rows.back().state == SlotState::Dropped ? Tone::Bad : Tone::Dim);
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
