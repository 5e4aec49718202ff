#include "screenshots/plot.h"

#include "panels/custom_plot.h"

#include <QDockWidget>

#include <algorithm>

namespace raystack::gui {
namespace {

constexpr QSize least_size{640, 360};

const QWidget* frame_of(const QWidget& widget) {
    const QWidget* frame = &widget;
    while (!frame->isWindow() && qobject_cast<const QDockWidget*>(frame) == nullptr)
        frame = frame->parentWidget();
    return frame;
}

QPicture draw(QCustomPlot& plot, QSize size) {
    QPicture drawing;
    QCPPainter painter(&drawing);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    plot.toPainter(&painter, size.width(), size.height());
    painter.end();
    drawing.setBoundingRect({{}, size});
    return drawing;
}

} // namespace

Plot::Plot(QWidget& widget)
    : widget_(&widget),
      title_(widget.accessibleName().isEmpty() ? frame_of(widget)->windowTitle() : widget.accessibleName()) {}

std::vector<Plot> Plot::all_in(const QWidget& window) {
    std::vector<Plot> plots;
    for (QCustomPlot* plot : window.findChildren<QCustomPlot*>()) plots.push_back(Plot(*plot));
    return plots;
}

bool Plot::has_content() const {
    return widget_ != nullptr && widget_->isVisibleTo(frame_of(*widget_));
}

Shot Plot::shoot() const {
    auto& plot = static_cast<QCustomPlot&>(*widget_);
    const QSize size = plot.visibleRegion().isEmpty() ? least_size : plot.size().expandedTo(least_size);
    const QRect on_screen = plot.viewport();
    plot.setViewport({{}, size});
    emit plot.beforeReplot(); // where a panel fits its ticks to the viewport; exporting does not emit it
    Shot shot{
        .image =
            plot.toPixmap(size.width(), size.height(), std::max(2.0, plot.devicePixelRatioF())).toImage(),
        .drawing = draw(plot, size)};
    plot.setViewport(on_screen);
    plot.replot();
    return shot;
}

} // namespace raystack::gui
