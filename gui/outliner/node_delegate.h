#pragma once

#include "outliner/outliner_model.h"

#include <QAbstractItemDelegate>
#include <QHash>
#include <QIcon>

namespace raystack::gui {

/// Where the parts of an Outliner row lie.
struct RowParts {
    static constexpr int height = 21;

    RowParts(const QRect& row, int depth);

    QRect arrow;
    QRect icon;
    QRect name;
    QRect eye;
};

class NodeDelegate : public QAbstractItemDelegate {
public:
    NodeDelegate(const OutlinerModel& model, QObject* parent)
        : QAbstractItemDelegate(parent), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    void draw_icon(QPainter& painter, const QString& name, const QRect& area, int size) const;

    const OutlinerModel& model_;
    mutable QHash<QString, QIcon> icons_;
};

} // namespace raystack::gui
