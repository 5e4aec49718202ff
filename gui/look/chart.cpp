#include "look/chart.h"

#include "panels/custom_plot.h"
#include "panels/plot_style.h"
#include "style/theme.h"

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

class WholeTicker : public QCPAxisTicker {
protected:
    double getTickStep(const QCPRange& range) override {
        return std::max(std::round(QCPAxisTicker::getTickStep(range)), 1.0);
    }
};

} // namespace

Chart::Chart(const QString& title, bool with_histogram)
    : plot_(new QCustomPlot), marker_(new QCPItemStraightLine(plot_)) {
    style_plot(*plot_);
    plot_->setAccessibleName(title);
    plot_->setMinimumSize(160, 76);
    plot_->setToolTip("Click a point to go to it. The wheel zooms, a drag pans, and a double click fits.");
    plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    plot_->axisRect()->setMinimumMargins({10, 2, with_histogram ? 4 : 14, 4});
    plot_->xAxis->setTicker(QSharedPointer<WholeTicker>::create());
    plot_->xAxis->setNumberFormat("f");
    plot_->xAxis->setNumberPrecision(0);
    plot_->yAxis->setNumberFormat("g");
    marker_->setPen(QPen(colors::active, 1.5, Qt::DashLine));
    if (with_histogram) {
        side_ = new QCPAxisRect(plot_);
        side_->setMinimumMargins({0, 0, 8, 0});
        side_->setRangeDrag({});
        side_->setRangeZoom({});
        for (QCPAxis* axis : side_->axes()) axis->setVisible(false);
        plot_->plotLayout()->addElement(1, 1, side_);
        plot_->plotLayout()->setColumnStretchFactor(1, 0.14);
        plot_->plotLayout()->setColumnSpacing(0);
        auto* aligned = new QCPMarginGroup(plot_);
        for (QCPAxisRect* area : {plot_->axisRect(), side_})
            area->setMarginGroup(QCP::msTop | QCP::msBottom, aligned);
        connect(plot_->yAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged),
                side_->axis(QCPAxis::atLeft), qOverload<const QCPRange&>(&QCPAxis::setRange));
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(plot_);

    connect(plot_, &QCustomPlot::mousePress, this,
            [this](const QMouseEvent* event) { pressed_at_ = event->position(); });
    connect(plot_, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
        if (event->button() == Qt::LeftButton && (event->position() - pressed_at_).manhattanLength() < 4)
            choose_nearest(event->position());
    });
    connect(plot_, &QCustomPlot::mouseDoubleClick, this, [this] {
        pressed_at_ = {-100, -100};
        fit();
    });
    connect(plot_, &QCustomPlot::beforeReplot, this, [this] {
        plot_->yAxis->ticker()->setTickCount(std::clamp(plot_->viewport().height() / 45, 2, 6));
    });
}

QWidget* Chart::plot() const {
    return plot_;
}

void Chart::show_series(QVector<double> keys, std::vector<Series> series, bool refit) {
    keys_ = std::move(keys);
    series_ = std::move(series);
    draw();
    if (refit) fit();
}

void Chart::set_logarithmic(bool logarithmic) {
    logarithmic_ = logarithmic;
    const QCPAxis::ScaleType scale = logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear;
    plot_->yAxis->setScaleType(scale);
    if (side_ != nullptr) side_->axis(QCPAxis::atLeft)->setScaleType(scale);
    plot_->yAxis->setTicker(
        QSharedPointer<QCPAxisTicker>(logarithmic ? new QCPAxisTickerLog : new QCPAxisTicker));
    draw();
    fit();
}

void Chart::mark(std::optional<int> index) {
    marker_->setVisible(index && *index < keys_.size());
    if (marker_->visible()) {
        marker_->point1->setCoords(keys_[*index], 1);
        marker_->point2->setCoords(keys_[*index], 2);
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

bool Chart::is_plottable(double value) const {
    return std::isfinite(value) && (!logarithmic_ || value > 0);
}

void Chart::draw() {
    lowest_ = HUGE_VAL;
    highest_ = -HUGE_VAL;
    for (const Series& series : series_) {
        for (const double value : series.values) {
            if (!is_plottable(value)) continue;
            lowest_ = std::min(lowest_, value);
            highest_ = std::max(highest_, value);
        }
    }
    if (lowest_ > highest_) lowest_ = highest_ = logarithmic_ ? 1 : 0;

    plot_->clearPlottables();
    QMap<double, double> broken;
    QMap<double, double> too_low;
    const double dot = keys_.size() > 2000 ? 2.5 : 5;
    for (const Series& series : series_) {
        QVector<double> values = series.values;
        for (int index = 0; index < values.size(); ++index) {
            if (is_plottable(values[index])) continue;
            if (series.form != Form::Line && !std::isfinite(values[index])) broken[keys_[index]] = highest_;
            if (series.form != Form::Line && std::isfinite(values[index])) too_low[keys_[index]] = lowest_;
            values[index] = qQNaN(); // leaves a gap
        }
        QCPGraph* graph = plot_->addGraph();
        graph->setName(series.name);
        graph->setData(keys_, values, true);
        graph->setPen(QPen(series.ink, keys_.size() > 2000 ? 1 : 1.5));
        if (series.form == Form::Points) graph->setLineStyle(QCPGraph::lsNone);
        if (series.form != Form::Line) graph->setScatterStyle({QCPScatterStyle::ssDisc, series.ink, dot});
    }
    const auto add_marks = [&](const QMap<double, double>& marks, const char* name,
                               const QCPScatterStyle& style) {
        if (marks.isEmpty()) return;
        QCPGraph* graph = plot_->addGraph();
        graph->setName(name);
        graph->setData(marks.keys(), marks.values(), true);
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle(style);
    };
    add_marks(too_low, "0 or less", {QCPScatterStyle::ssTriangleInverted, colors::faint, 6});
    add_marks(broken, "not finite", {QCPScatterStyle::ssCross, QPen(colors::bad, 2), Qt::NoBrush, 8});
    if (side_ != nullptr && !series_.empty()) draw_histogram();
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void Chart::draw_histogram() {
    constexpr int bins = 24;
    const auto along = [&](double value) { return logarithmic_ ? std::log(value) : value; };
    const double start = along(lowest_);
    const double span = along(highest_) - start;
    QVector<double> counts(bins + 1);
    for (const double value : series_.front().values)
        if (is_plottable(value))
            ++counts[span > 0 ? std::min(static_cast<int>((along(value) - start) / span * bins), bins - 1)
                              : 0];
    QVector<double> edges;
    for (int bin = 0; bin <= bins; ++bin) {
        const double edge = start + span * bin / bins;
        edges << (logarithmic_ ? std::exp(edge) : edge);
    }
    QCPGraph* outline = plot_->addGraph(side_->axis(QCPAxis::atLeft), side_->axis(QCPAxis::atBottom));
    outline->removeFromLegend();
    outline->setData(edges, counts, true);
    outline->setLineStyle(QCPGraph::lsStepLeft);
    outline->setPen(QPen(series_.front().ink));
    outline->setBrush(with_alpha(series_.front().ink, 110));
    side_->axis(QCPAxis::atBottom)->setRange(0, 1.05 * std::max(std::ranges::max(counts), 1.0));
}

void Chart::fit() {
    if (keys_.isEmpty()) return;
    const double slack = 0.5 + 0.01 * (keys_.back() - keys_.front());
    plot_->xAxis->setRange(keys_.front() - slack, keys_.back() + slack);
    if (logarithmic_) {
        const double factor = highest_ > lowest_ ? std::pow(highest_ / lowest_, 0.08) : 10;
        plot_->yAxis->setRange(lowest_ / factor, highest_ * factor);
    } else {
        const double room =
            highest_ > lowest_ ? 0.08 * (highest_ - lowest_) : std::max(std::abs(highest_), 1.0) / 2;
        plot_->yAxis->setRange(lowest_ - room, highest_ + room);
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

QPointF Chart::place_of(int index, double value) const {
    if (!is_plottable(value)) value = std::isfinite(value) ? lowest_ : highest_;
    return {plot_->xAxis->coordToPixel(keys_[index]), plot_->yAxis->coordToPixel(value)};
}

QPoint Chart::position_of(int index) const {
    plot_->replot();
    return place_of(index, series_.front().values[index]).toPoint();
}

void Chart::choose_nearest(QPointF position) {
    std::optional<int> nearest;
    double least = HUGE_VAL;
    for (const Series& series : series_) {
        for (int index = 0; series.form != Form::Line && index < keys_.size(); ++index) {
            const QPointF offset = place_of(index, series.values[index]) - position;
            if (QPointF::dotProduct(offset, offset) >= least) continue;
            least = QPointF::dotProduct(offset, offset);
            nearest = index;
        }
    }
    if (nearest) emit chosen(*nearest);
}

} // namespace raystack::gui
