#include "panels/throughput_panel.h"

#include "model/ray_path.h"
#include "panels/custom_plot.h"
#include "panels/plot_style.h"
#include "panels/ray_text.h"
#include "style/theme.h"

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

constexpr int channels = 3;

/// Each bounce's depth, and its kind too while there is room.
QSharedPointer<QCPAxisTicker> bounce_ticks(const RayTree& tree, const std::vector<int>& path, int width) {
    const int count = static_cast<int>(path.size());
    const bool named = count * 52 <= width;
    const int stride = 1 + count * 22 / std::max(width, 1);
    const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    for (int i = 0; i < count; i += stride) {
        const QString kind = named ? kind_of(tree.rays[path[i]]) : "";
        ticks->addTick(i + 1, (QString::number(i + 1) + "\n" + kind).trimmed());
    }
    return ticks;
}

} // namespace

ThroughputPanel::ThroughputPanel(Inspection& inspection)
    : Panel(inspection, Needs::Ray,
            "Click a pixel to plot how much light its path still carries at each bounce."),
      plot_(new QCustomPlot), marker_(new QCPItemStraightLine(plot_)) {
    style_plot(*plot_);
    plot_->setMinimumSize(160, 100);
    plot_->setToolTip("Throughput on arriving at each bounce. Click one to select its ray.");
    plot_->axisRect()->setMinimumMargins({10, 6, 14, 10});
    marker_->setPen(QPen(colors::active, 1.5, Qt::DashLine));
    marker_->setLayer("grid");
    add_graphs();

    auto* column = new QVBoxLayout(content());
    column->setContentsMargins({});
    column->addWidget(plot_);
    connect(plot_, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        if (event->button() == Qt::LeftButton) select_nearest(event->position());
    });
    connect(plot_, &QCustomPlot::beforeReplot, this, [this] {
        plot_->xAxis->setTicker(
            bounce_ticks(this->inspection().tree(), path_, plot_->viewport().width() - 60));
    });
    connect(&inspection, &Inspection::track_changed, this, [this] { path_.clear(); });
    connect(&inspection, &Inspection::ray_changed, this, &ThroughputPanel::show_ray);
}

/// Each channel is thinner than the one beneath it, so all three show where they are equal.
void ThroughputPanel::add_graphs() {
    constexpr std::array names = {"R", "G", "B"};
    for (int channel = 0; channel < channels; ++channel) {
        QCPGraph* graph = plot_->addGraph();
        graph->setName(names.at(channel));
        graph->setPen(QPen(channel_inks.at(channel), 3.0 - 0.8 * channel));
        graph->setScatterStyle({QCPScatterStyle::ssDisc, channel_inks.at(channel), 10.0 - 3 * channel});
    }
}

QWidget* ThroughputPanel::plot() const {
    return plot_;
}

QPoint ThroughputPanel::position_of(int bounce) const {
    return {qRound(plot_->xAxis->coordToPixel(bounce)), plot_->axisRect()->center().y()};
}

int ThroughputPanel::marked_bounce() const {
    return qRound(marker_->point1->key());
}

void ThroughputPanel::show_ray() {
    const TracedRay* ray = inspection().ray();
    if (ray == nullptr) return;
    const RayTree& tree = inspection().tree();
    const int bounce = bounce_of(tree, ray->id);
    if (std::ranges::find(path_, bounce) == path_.end()) path_ = path_through(tree, bounce);

    QCPRange range(0, 1);
    for (int channel = 0; channel < channels; ++channel) {
        QCPGraph* graph = plot_->graph(channel);
        graph->data()->clear();
        for (const int id : path_) {
            const std::optional<Float3>& throughput = tree.rays[id].throughput;
            const bool known = throughput && std::isfinite((*throughput)[channel]);
            graph->addData(tree.rays[id].depth, known ? (*throughput)[channel] : qQNaN()); // NaN leaves a gap
            if (known) range.expand((*throughput)[channel]);
        }
    }
    marker_->point1->setCoords(tree.rays[bounce].depth, 0);
    marker_->point2->setCoords(tree.rays[bounce].depth, 1);
    plot_->xAxis->setRange(0.6, static_cast<double>(path_.size()) + 0.4);
    plot_->yAxis->setRange(range.lower - 0.05 * range.size(), range.upper + 0.08 * range.size());
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void ThroughputPanel::select_nearest(QPointF position) {
    if (path_.empty()) return;
    const int bounce = qRound(plot_->xAxis->pixelToCoord(position.x()));
    inspection().select_ray(path_[std::clamp(bounce, 1, static_cast<int>(path_.size())) - 1]);
}

} // namespace raystack::gui
