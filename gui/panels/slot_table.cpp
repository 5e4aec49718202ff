#include "panels/slot_table.h"

#include "style/text.h"
#include "style/theme.h"

#include <algorithm>

namespace raystack::gui {
namespace {

std::size_t rows_in(const SlotContents& slot) {
    return std::max<std::size_t>(slot.fields.size(), 1);
}

bool is_partly_unset(const WatchedValue& field) {
    return std::ranges::any_of(field.components, is_unset);
}

Row note_row(const QString& slots, const QString& note, const QColor& ink) {
    return {{{slots, ink, Cell::Face::Bold}, {}, {note, ink}}, note};
}

QString range_text(int first, int end) {
    return end - first == 1 ? QString::number(first) : QString("%1–%2").arg(first).arg(end - 1);
}

void add_slot(std::vector<Row>& rows, const SlotContents& slot, bool popped) {
    const std::size_t first = rows.size();
    for (const WatchedValue& field : slot.fields) {
        const bool unset = is_partly_unset(field);
        const QColor ink = popped ? colors::faint : colors::text;
        const QString name = shown_text(field.site.name);
        const QString own = name.mid(name.indexOf(']') + 1);
        rows.push_back(
            {{{QString::number(slot.index), colors::faint},
              {own.startsWith('.') ? own.mid(1) : own, popped ? ink : colors::dim},
              {shown_text(to_short_text(field)), unset ? colors::warning : ink, Cell::Face::Fixed}},
             name + " = " + shown_text(to_text(field)) + (popped ? "\npopped since" : "")});
    }
    if (rows.size() == first) rows.push_back({{{}}});
    rows[first].cells[0] = {QString::number(slot.index) + (popped ? " ↑" : ""), {}, Cell::Face::Bold};
    for (std::size_t row = first; row < rows.size(); ++row)
        rows[row].background = slot.index % 2 == 0 ? colors::base : colors::panel;
}

} // namespace

std::vector<Row> slot_rows(const Snapshot& snapshot, const std::optional<StackState>& stack) {
    const int size = stack ? static_cast<int>(stack->held.size()) : snapshot.size;
    const int first = snapshot.slots.empty() ? 0 : snapshot.slots.front().index;
    const int end = snapshot.slots.empty() ? 0 : snapshot.slots.back().index + 1;
    std::vector<Row> rows;
    if (first > 0) rows.push_back(note_row(range_text(0, first), "not recorded", colors::faint));
    for (const SlotContents& slot : snapshot.slots) add_slot(rows, slot, slot.index >= size);
    if (end < snapshot.size)
        rows.push_back(note_row(range_text(end, snapshot.size), "not recorded", colors::faint));
    if (size > snapshot.size)
        rows.push_back(note_row(range_text(snapshot.size, size), "just pushed", colors::good));
    if (const int used = std::max(size, snapshot.size); used < snapshot.capacity)
        rows.push_back(note_row(range_text(used, snapshot.capacity), "empty", colors::faint));
    if (stack && stack->dropped > 0)
        rows.push_back(
            note_row({}, "overflow: " + counted(stack->dropped, "item") + " dropped", colors::bad));
    return rows;
}

Row stray_row(int index) {
    return note_row(QString::number(index), index < 0 ? "before the start" : "past the end", colors::bad);
}

int focus_row(const Snapshot& snapshot, bool at_unset_field) {
    std::size_t row = !snapshot.slots.empty() && snapshot.slots.front().index > 0 ? 1 : 0;
    for (std::size_t slot = 0; slot < snapshot.focus; ++slot) row += rows_in(snapshot.slots[slot]);
    if (at_unset_field && snapshot.focus < snapshot.slots.size()) {
        const std::vector<WatchedValue>& fields = snapshot.slots[snapshot.focus].fields;
        if (const auto unset = std::ranges::find_if(fields, is_partly_unset); unset != fields.end())
            row += unset - fields.begin();
    }
    return static_cast<int>(row);
}

} // namespace raystack::gui
