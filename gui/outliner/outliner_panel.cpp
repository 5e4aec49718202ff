#include "outliner/outliner_panel.h"

#include "fields/controls.h"
#include "outliner/outliner_view.h"
#include "style/theme.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QVBoxLayout>

namespace raystack::gui {

OutlinerPanel::OutlinerPanel(Session& session)
    : ScenePanel(session.document(), "list what is in it"),
      model_(new OutlinerModel(session.document(), this)), view_(new OutlinerView(*model_)),
      search_(new QLineEdit) {
    fit_for_form(*search_, "outliner.search");
    search_->setFocusPolicy(Qt::ClickFocus); // focus that arrived by chance would swallow shortcuts
    search_->setPlaceholderText("Search");
    search_->addAction(themed_icon("search"), QLineEdit::LeadingPosition);
    search_->installEventFilter(this);
    explain(*search_, "Shows the nodes whose names contain this. Enter selects them, and Esc clears it.");
    QWidget* bar = side_by_side({search_});
    bar->layout()->setContentsMargins(6, 4, 6, 4);
    column().addWidget(bar);
    column().addWidget(view_);

    connect(search_, &QLineEdit::textChanged, this, [this](const QString& words) {
        model_->search(words);
        view_->scrollToTop();
        if (words.isEmpty()) view_->reveal_active();
    });
    connect(&session.document(), &Document::replaced, search_, &QLineEdit::clear);
    connect(view_, &OutlinerView::menu_wanted, this, [this](QPoint position) {
        if (menu_) menu_->popup(position);
    });
}

void OutlinerPanel::rename_active() {
    if (model_->document().selection().empty()) return;
    if (view_->reveal_active() < 0) search_->clear();
    if (const int row = view_->reveal_active(); row >= 0) view_->rename(row);
}

void OutlinerPanel::focus_search() {
    search_->setFocus();
    search_->selectAll();
}

void OutlinerPanel::set_context_menu(QMenu* menu) {
    menu_ = menu;
}

void OutlinerPanel::select_matches() {
    if (search_->text().trimmed().isEmpty()) return;
    std::vector<Id> ids;
    for (int row = model_->rowCount() - 1; row >= 0; --row) // the first ends up active
        if (model_->row_at(row).matches) ids.push_back(model_->node_at(row).id);
    model_->document().selection().set(ids);
}

bool OutlinerPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (!enter && key != Qt::Key_Escape && key != Qt::Key_Down) return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride) return true;
    if (enter) select_matches();
    if (key == Qt::Key_Escape) search_->clear();
    view_->setFocus();
    return true;
}

} // namespace raystack::gui
