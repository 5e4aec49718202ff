#pragma once

#include "fields/form.h"
#include "style/label.h"

#include <QScrollArea>

namespace raystack::gui {

/// A scrolling column of forms, which follows the document while it is in sight.
class Page : public QScrollArea {
    Q_OBJECT
protected:
    explicit Page(Document& document);

    Document& document() const { return document_; }

    template <class Widget>
    Widget* add(Widget* widget) {
        append(widget);
        return widget;
    }

    void refresh();

    /// Returns what to say in place of the forms, if anything.
    virtual QString show_scene(const Scene& scene) = 0;

    const Node* active_node(const Scene& scene) const;
    /// "3 selected; editing the active one", or nothing if there is only the one.
    QString several_selected() const;

    void showEvent(QShowEvent* event) override;

private:
    void append(QWidget* widget);

    Document& document_;
    Label* placeholder_;
    QWidget* forms_;
};

/// A dim line that wraps.
Label* make_note(const QString& id);

template <class Item>
Subject subject_of(const Item& item) {
    return {item.id, QString::fromStdString(display_name(item))};
}

} // namespace raystack::gui
