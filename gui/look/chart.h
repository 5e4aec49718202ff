#pragma once

#include <QWidget>

#include <optional>

class QCPAxisRect;
class QCPItemStraightLine;
class QCustomPlot;

namespace raystack::gui {

/// Values against whole numbers. The wheel zooms, a drag pans, a double click fits, and a click chooses the
/// nearest point. What is not finite is a cross along the top.
class Chart : public QWidget {
    Q_OBJECT
public:
    enum class Form { Points, Line, Both };

    struct Series {
        QString name;
        QColor ink;
        QVector<double> values; ///< one for each key
        Form form = Form::Both; ///< a bare line cannot be clicked
    };

    /// A histogram of the first series stands beside the plot, on its vertical axis.
    Chart(const QString& title, bool with_histogram);

    /// The keys ascend. The zoom stays unless `refit`.
    void show_series(QVector<double> keys, std::vector<Series> series, bool refit);
    void set_logarithmic(bool logarithmic);
    void mark(std::optional<int> index);

    QWidget* plot() const;

    /// Of the first series' point, in `plot`.
    QPoint position_of(int index) const;

Q_SIGNALS:
    void chosen(int index);

private:
    void draw();
    void draw_histogram();
    void fit();
    void choose_nearest(QPointF position);
    bool is_plottable(double value) const;
    QPointF place_of(int index, double value) const;

    QCustomPlot* plot_;
    QCPItemStraightLine* marker_;
    QCPAxisRect* side_ = nullptr;
    QVector<double> keys_;
    std::vector<Series> series_;
    bool logarithmic_ = false;
    double lowest_ = 0, highest_ = 1; ///< of what can be plotted
    QPointF pressed_at_;
};

} // namespace raystack::gui
