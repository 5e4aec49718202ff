#pragma once

#include <QColor>
#include <QIcon>
#include <QTreeView>

#include <functional>

namespace raystack::gui {

struct Cell {
    enum class Face { Plain, Fixed, Bold };

    QString text;
    QColor ink; ///< the text's usual one if invalid
    Face face = Face::Plain;
    QIcon icon;
    std::optional<double> bar; ///< the share of the cell that is filled behind the text
};

struct Row {
    std::vector<Cell> cells;
    QString tooltip; ///< plain text
    QColor background;
};

/// A table of any length, whose rows are made only as they come into view.
class RowView : public QTreeView {
    Q_OBJECT
public:
    struct Column {
        QString title;
        int width = 0; ///< 0 for a share of what is left
    };
    using Source = std::function<Row(int)>;

    RowView(const QString& id, const std::vector<Column>& columns);

    /// `source` is kept, and must answer until the next call.
    void show_rows(std::size_t count, Source source);
    void set_title(int column, const QString& title);

    /// Selects it, or nothing, and scrolls to it. This is no choice of the user's.
    void select_row(std::optional<int> row, ScrollHint hint = EnsureVisible);

    /// Whether `chosen` is being emitted.
    bool choosing() const { return choosing_; }

Q_SIGNALS:
    /// By a click or a key.
    void chosen(int row);

private:
    class Rows;

    Rows* rows_;
    bool selecting_ = false;
    bool choosing_ = false;
};

} // namespace raystack::gui
