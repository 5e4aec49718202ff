#include "fields/chooser.h"

#include "style/text.h"

#include <QAbstractListModel>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QVBoxLayout>

#include <algorithm>

namespace raystack::gui {
namespace {

constexpr int row_height = 21;

class Matches : public QAbstractListModel {
public:
    Matches(std::vector<Option> options, QObject* parent)
        : QAbstractListModel(parent), options_(std::move(options)) {
        search({});
    }

    void search(const QString& words) {
        beginResetModel();
        matches_.clear();
        for (const Option& option : options_)
            if (words.isEmpty() || QString::fromStdString(option.text).contains(words, Qt::CaseInsensitive))
                matches_.push_back(&option);
        endResetModel();
    }

    const std::string& key_at(int row) const { return matches_.at(row)->key; }

    QModelIndex index_of(const std::string& key) const {
        const auto found = std::ranges::find(matches_, key, &Option::key);
        return index(found == matches_.end() ? 0 : static_cast<int>(found - matches_.begin()));
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(matches_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::SizeHintRole) return QSize(1, row_height);
        return role == Qt::DisplayRole ? shown_text(matches_.at(index.row())->text) : QVariant();
    }

private:
    std::vector<Option> options_;
    std::vector<const Option*> matches_;
};

/// Passes the keys that move through a list on to it.
class SearchLine : public QLineEdit {
public:
    explicit SearchLine(QListView& list) : list_(list) { setPlaceholderText("Search"); }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int key = event->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)
            QCoreApplication::sendEvent(&list_, event);
        else
            QLineEdit::keyPressEvent(event);
        if (key != Qt::Key_Escape) event->accept();
    }

private:
    QListView& list_;
};

} // namespace

Chooser::Chooser(const QString& id, std::function<std::vector<Option>()> options)
    : ChoiceBox(id), options_(std::move(options)) {
    addItem({});
}

void Chooser::show_choice(const Option& option, const QIcon& icon) {
    key_ = option.key;
    setItemText(0, shown_text(option.text));
    setItemIcon(0, icon);
}

void Chooser::showPopup() {
    auto* popup = new QFrame(parentWidget(), Qt::Popup); // style sheets skip a combo box's own frames
    popup_ = popup;
    popup->setObjectName("popup");
    auto* matches = new Matches(options_(), popup);
    auto* list = new QListView;
    list->setUniformItemSizes(true);
    list->setFocusPolicy(Qt::NoFocus);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setMouseTracking(true);
    list->setModel(matches);
    auto* search = new SearchLine(*list);
    auto* column = new QVBoxLayout(popup);
    column->setContentsMargins(4, 4, 4, 4);
    column->setSpacing(4);
    column->addWidget(search);
    column->addWidget(list);

    const auto choose = [this, popup, list, matches] {
        if (!list->currentIndex().isValid()) return;
        const std::string key = matches->key_at(list->currentIndex().row());
        popup->close();
        emit chosen(key);
    };
    connect(list, &QListView::entered, list, &QListView::setCurrentIndex);
    connect(list, &QListView::clicked, this, choose);
    connect(search, &QLineEdit::returnPressed, this, choose);
    connect(search, &QLineEdit::textEdited, list, [list, matches](const QString& words) {
        matches->search(words);
        list->setCurrentIndex(matches->index(0));
    });

    constexpr int most_rows = 12;
    list->setFixedHeight(std::clamp(matches->rowCount({}), 1, most_rows) * row_height);
    popup->resize(std::max(width(), 200), popup->sizeHint().height());
    pop_up(*popup, *this);
    list->setCurrentIndex(matches->index_of(key_));
    search->setFocus();
}

void Chooser::hidePopup() {
    if (popup_) popup_->close();
}

} // namespace raystack::gui
