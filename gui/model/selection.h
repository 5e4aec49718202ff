#pragma once

#include "edit/delta.h"

#include <QObject>

#include <unordered_set>

namespace raystack::gui {

/// The selected nodes. The last is the active one, which Properties shows.
class Selection : public QObject {
    Q_OBJECT
public:
    const std::vector<Id>& ids() const { return ids_; }
    bool empty() const { return ids_.empty(); }
    bool contains(const Id& id) const { return members_.contains(id); }

    /// Empty if nothing is selected.
    Id active() const { return empty() ? Id() : ids_.back(); }

    /// Of an id that is repeated, the last place counts.
    void set(const std::vector<Id>& ids);

    /// As a Shift+click in Blender: selects the node and makes it active, or drops it if it is active
    /// already.
    void toggle(const Id& id);

    void forget_removed(const ListDelta<Node>& nodes);

Q_SIGNALS:
    void changed();

private:
    std::vector<Id> ids_;
    std::unordered_set<Id> members_;
};

} // namespace raystack::gui
