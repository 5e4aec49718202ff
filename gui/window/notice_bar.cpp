#include "window/notice_bar.h"

#include "style/text.h"
#include "style/theme.h"

#include <QHBoxLayout>
#include <QListWidget>
#include <QToolButton>

namespace raystack::gui {

NoticeBar::NoticeBar() : list_(new QListWidget) {
    setObjectName("notices");
    setAttribute(Qt::WA_StyledBackground);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setWordWrap(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setResizeMode(QListView::Adjust);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setSpacing(2);
    list_->setIconSize({16, 16});

    auto* close = new QToolButton;
    close->setIcon(themed_icon("close"));
    close->setToolTip("Dismiss these messages");
    connect(close, &QToolButton::clicked, this, &NoticeBar::clear);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 3, 4, 3);
    row->addWidget(list_, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    hide();
}

void NoticeBar::add_warning(const QString& message) {
    add("warning", colors::warning, message);
}

void NoticeBar::add_error(const QString& message) {
    add("error", colors::bad, message);
}

void NoticeBar::clear() {
    list_->clear();
    hide();
}

void NoticeBar::withdraw(std::string_view text) {
    qDeleteAll(list_->findItems(shown_text(text), Qt::MatchContains));
    setHidden(list_->count() == 0);
    fit_height();
}

void NoticeBar::resizeEvent(QResizeEvent* /*event*/) {
    fit_height();
}

void NoticeBar::add(const QString& icon, const QColor& ink, const QString& message) {
    const QString text = shown_text(message.toStdString());
    qDeleteAll(list_->findItems(text, Qt::MatchExactly));
    auto* item = new QListWidgetItem(themed_icon(icon), text);
    item->setForeground(ink);
    list_->insertItem(0, item);
    list_->scrollToTop();
    show();
    fit_height();
}

void NoticeBar::fit_height() {
    constexpr int tallest = 76;
    list_->doItemsLayout();
    const QListWidgetItem* last = list_->item(list_->count() - 1);
    if (last == nullptr) return;
    const int needed = (list_->visualItemRect(last) | list_->visualItemRect(list_->item(0))).height() + 4;
    list_->setFixedHeight(qMin(needed, tallest));
}

} // namespace raystack::gui
