#include "program/element_views.h"

#include "report/program_report.h"
#include "style/text.h"
#include "style/theme.h"

#include <QTimer>
#include <QTreeWidget>

namespace raystack::gui {
namespace {

QTreeWidgetItem& add_text_row(QTreeWidget& list, const QStringList& cells) {
    auto* row = new QTreeWidgetItem(&list, cells);
    for (int column = 0; column < cells.size(); ++column)
        row->setToolTip(column, plain_tooltip(cells.join(" · ")));
    return *row;
}

} // namespace

void list_accesses(QTreeWidget& list, const AnalysedCapture& analysed, const ElementHistory& history) {
    constexpr std::size_t most_single_rows = 60, most_listed = 5000;
    const Capture& capture = analysed.capture;
    const std::vector<AccessRun> runs =
        access_runs(capture, history, finding_about(history, analysed.findings), most_single_rows);
    list.clear();
    list.setHeaderLabels({"Launch", "Who",
                          "Did to " + shown_text(history.array) + QString("[%1]").arg(history.index),
                          "Line"});
    QTreeWidgetItem* culprit = nullptr;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const AccessRun& run = runs[index];
        if (index >= most_listed && !run.is_culprit) continue;
        const Access& first = history.accesses[run.first];
        QTreeWidgetItem& row =
            add_text_row(list, {QString::number(first.thread.launch), shown_text(run.threads),
                                shown_text(run.deed), shown_place(capture.sites[first.event.site])});
        row.setData(0, Qt::UserRole, qulonglong{run.first});
        for (int column = 0; run.is_culprit && column < list.columnCount(); ++column)
            row.setForeground(column, colors::bad);
        if (run.is_culprit) culprit = &row;
    }
    if (!history.whole || runs.size() > most_listed)
        add_text_row(list, {"", "", "There were more than these"}).setDisabled(true);
    if (culprit == nullptr) return;
    QTimer::singleShot(0, &list, [&list, row = list.indexOfTopLevelItem(culprit)] { // once it has its size
        list.scrollToItem(list.topLevelItem(row), QTreeWidget::PositionAtCenter);
    });
}

void list_movements(QTreeWidget& list, const Capture& capture) {
    list.clear();
    list.setHeaderLabels({"Repeated in", "Moved", "For example", "Kernel"});
    for (const Movement& movement : capture.program->movements) {
        const QString example = shown_text(movement.array) + QString("[%1] is %2, not %3")
                                                                 .arg(movement.index)
                                                                 .arg(movement.after, 0, 'g', 7)
                                                                 .arg(movement.before, 0, 'g', 7);
        add_text_row(list, {shown_text(movement.variant),
                            movement.moved > 0 ? counted(movement.moved, "element") : "rounding only",
                            example, shown_text(capture.launches[movement.launch].site.name)})
            .setForeground(1, movement.moved > 0 ? colors::bad : colors::dim);
    }
}

} // namespace raystack::gui
