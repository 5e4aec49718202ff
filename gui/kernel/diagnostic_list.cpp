#include "kernel/diagnostic_list.h"

#include "style/text.h"
#include "style/theme.h"

#include <algorithm>
#include <utility>

namespace raystack::gui {

DiagnosticList::DiagnosticList() {
    setObjectName("diagnostics");
    setFrameShape(QFrame::NoFrame);
    setWordWrap(true);
    setResizeMode(QListView::Adjust);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSpacing(2);
    setIconSize({16, 16});
    hide();
    const auto tell = [this](auto signal, int row) {
        if (row >= 0 && !diagnostics_[row].file.empty()) emit(this->*signal)(diagnostics_[row]);
    };
    connect(this, &QListWidget::itemSelectionChanged, this, [this, tell] {
        if (!selectedItems().isEmpty()) tell(&DiagnosticList::chosen, currentRow());
    });
    connect(this, &QListWidget::clicked, this,
            [tell](const QModelIndex& index) { tell(&DiagnosticList::chosen, index.row()); });
    connect(this, &QListWidget::activated, this,
            [tell](const QModelIndex& index) { tell(&DiagnosticList::opened, index.row()); });
}

void DiagnosticList::show_diagnostics(std::vector<Diagnostic> diagnostics) {
    constexpr std::size_t most_listed = 200;
    constexpr qsizetype longest_message = 400;
    std::vector<Diagnostic> warnings = diagnostics;
    std::erase_if(warnings, std::mem_fn(&Diagnostic::is_error));
    std::erase_if(diagnostics, std::not_fn(&Diagnostic::is_error));
    diagnostics.insert(diagnostics.end(), warnings.begin(), warnings.end());
    if (diagnostics == diagnostics_) return;
    clear();
    diagnostics_ = std::move(diagnostics);
    for (std::size_t i = 0; i < std::min(diagnostics_.size(), most_listed); ++i) {
        const auto& [is_error, file, line, message] = diagnostics_[i];
        const QString place = file.empty() ? "" : shown_place({{}, file, line}) + ": ";
        const QString text = shown_text(message).left(longest_message);
        auto* item = new QListWidgetItem(themed_icon(is_error ? "error" : "warning"), place + text, this);
        item->setForeground(is_error ? colors::bad : colors::warning);
        item->setToolTip(plain_tooltip(
            file.empty() ? text : shown_text(file) + "\nClick to see the line, and double-click to edit it"));
    }
    setHidden(diagnostics_.empty());
    fit_height();
}

void DiagnosticList::resizeEvent(QResizeEvent* event) {
    QListWidget::resizeEvent(event);
    fit_height();
}

void DiagnosticList::fit_height() {
    constexpr int tallest = 170;
    if (count() == 0) return;
    doItemsLayout();
    const QRect all = visualItemRect(item(0)) | visualItemRect(item(count() - 1));
    setFixedHeight(std::min(all.height() + 3 * spacing(), tallest));
}

} // namespace raystack::gui
