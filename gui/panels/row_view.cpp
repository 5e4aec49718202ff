#include "panels/row_view.h"

#include "style/text.h"
#include "style/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

#include <algorithm>

namespace raystack::gui {
namespace {

constexpr int bar_role = Qt::UserRole;

class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyleOptionViewItem inked = option;
        if (const QVariant ink = index.data(Qt::ForegroundRole); ink.isValid())
            inked.palette.setColor(QPalette::HighlightedText, ink.value<QColor>().lighter(120));
        const QVariant background = index.data(Qt::BackgroundRole);
        if (background.isValid()) painter->fillRect(option.rect, background.value<QColor>());
        QStyledItemDelegate::paint(painter, inked, index);
        const QVariant share = index.data(bar_role);
        if (!share.isValid()) return;
        QRectF bar = option.rect.adjusted(52, 6, -8, -6);
        painter->fillRect(bar, colors::gap);
        bar.setWidth(bar.width() * std::clamp(share.toDouble(), 0.0, 1.0));
        painter->fillRect(bar, colors::accent.lighter(125));
    }
};

} // namespace

class RowView::Rows : public QAbstractTableModel {
public:
    Rows(const std::vector<Column>& columns, QObject* parent) : QAbstractTableModel(parent) {
        for (const Column& column : columns) titles_ << column.title;
    }

    void reset(int count, Source source) {
        beginResetModel();
        count_ = count;
        source_ = std::move(source);
        made_ = -1;
        endResetModel();
    }

    void set_title(int column, const QString& title) {
        titles_[column] = title;
        emit headerDataChanged(Qt::Horizontal, column, column);
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count_; }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(titles_.size());
    }

    QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
        return role == Qt::DisplayRole ? titles_.at(section) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        if (made_ != index.row()) {
            row_ = source_(index.row());
            row_.cells.resize(titles_.size());
            made_ = index.row();
        }
        const Cell& cell = row_.cells[index.column()];
        switch (role) {
        case Qt::DisplayRole: return cell.text;
        case Qt::ForegroundRole: return cell.ink.isValid() ? cell.ink : QVariant();
        case Qt::BackgroundRole: return row_.background.isValid() ? row_.background : QVariant();
        case Qt::DecorationRole: return cell.icon.isNull() ? QVariant() : cell.icon;
        case Qt::ToolTipRole: return row_.tooltip.isEmpty() ? QVariant() : plain_tooltip(row_.tooltip);
        case Qt::FontRole:
            if (cell.face == Cell::Face::Plain) return {};
            return cell.face == Cell::Face::Fixed ? fixed_font() : bold_font();
        case bar_role: return cell.bar ? *cell.bar : QVariant();
        default: return {};
        }
    }

private:
    QStringList titles_;
    int count_ = 0;
    Source source_;
    mutable int made_ = -1; ///< the row in `row_`
    mutable Row row_;
};

RowView::RowView(const QString& id, const std::vector<Column>& columns) : rows_(new Rows(columns, this)) {
    setObjectName(id);
    QTreeView::setModel(rows_);
    setItemDelegate(new BarDelegate(this));
    setRootIsDecorated(false);
    setItemsExpandable(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setIconSize({12, 12});
    setMinimumHeight(44);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    for (int section = 0; const Column& column : columns) {
        if (column.width == 0)
            header()->setSectionResizeMode(section, QHeaderView::Stretch);
        else
            header()->resizeSection(section, column.width);
        ++section;
    }
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (selecting_ || selected.isEmpty()) return;
                const QScopedValueRollback guard(choosing_, true);
                emit chosen(selected.first().top());
            });
}

void RowView::show_rows(std::size_t count, Source source) {
    rows_->reset(static_cast<int>(count), std::move(source));
}

void RowView::set_title(int column, const QString& title) {
    rows_->set_title(column, title);
}

void RowView::select_row(std::optional<int> row, ScrollHint hint) {
    if (choosing_) return;
    const QScopedValueRollback guard(selecting_, true);
    const QModelIndex index = rows_->index(row.value_or(-1), 0);
    if (index.isValid()) scrollTo(index, hint);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

} // namespace raystack::gui
