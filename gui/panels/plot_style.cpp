#include "panels/plot_style.h"

#include "panels/custom_plot.h"
#include "style/theme.h"

namespace raystack::gui {

void style_axis(QCPAxis& axis) {
    axis.setBasePen(QPen(colors::control));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLabelColor(colors::dim);
    axis.setTickLabelFont(QApplication::font());
    axis.grid()->setPen(QPen(colors::header));
    axis.grid()->setZeroLinePen(QPen(colors::control));
}

void style_plot(QCustomPlot& plot) {
    plot.setBackground(colors::base);
    plot.setLocale(QLocale::c());
    plot.setCursor(Qt::PointingHandCursor);
    style_axis(*plot.xAxis);
    style_axis(*plot.yAxis);

    QCPLegend* legend = plot.legend;
    legend->setVisible(true);
    legend->setBrush(Qt::NoBrush);
    legend->setBorderPen(Qt::NoPen);
    legend->setFont(QApplication::font());
    legend->setTextColor(colors::dim);
    legend->setIconSize(20, 12);
    legend->setMargins({0, 6, 12, 0});
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    auto* strip = new QCPLayoutInset;
    strip->setMinimumSize(0, 22);
    plot.plotLayout()->insertRow(0);
    plot.plotLayout()->addElement(0, 0, strip);
    plot.plotLayout()->setRowStretchFactor(0, 0.001);
    plot.plotLayout()->setRowSpacing(0);
    strip->addElement(legend, Qt::AlignRight | Qt::AlignTop);
}

} // namespace raystack::gui
