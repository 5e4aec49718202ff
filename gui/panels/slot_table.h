#pragma once

#include "analysis/slots.h"
#include "analysis/stack_state.h"
#include "panels/row_view.h"

namespace raystack::gui {

/// A program's Stack or Array field by field, slot 0 first. `stack` adds what was pushed or popped since the
/// snapshot was taken.
std::vector<Row> slot_rows(const Snapshot& snapshot, const std::optional<StackState>& stack);

/// For an index outside the slots in use.
Row stray_row(int index);

/// The first of `slot_rows` that shows the snapshot's focus, or else that slot's first field that is unset.
int focus_row(const Snapshot& snapshot, bool at_unset_field);

} // namespace raystack::gui
