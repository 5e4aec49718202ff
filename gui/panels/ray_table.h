#pragma once

#include "model/inspection.h"
#include "model/tree_rows.h"

#include <QAbstractTableModel>

namespace raystack::gui {

/// The selected sample's rays, in the order of `tree_rows`.
class RayTable : public QAbstractTableModel {
public:
    enum Column { Ray, Depth, Object, Distance, Contribution, End, Count };

    RayTable(const Inspection& inspection, QObject* parent)
        : QAbstractTableModel(parent), inspection_(inspection) {}

    /// After the inspection's track has changed.
    void reload();

    const TreeRow& row_at(int row) const { return rows_[row]; }
    const TracedRay& ray_at(int row) const { return inspection_.tree().rays[rows_[row].ray]; }
    int row_of(int ray) const;
    int lanes() const { return lanes_; }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const Inspection& inspection_;
    std::vector<TreeRow> rows_;
    int lanes_ = 1;
};

} // namespace raystack::gui
