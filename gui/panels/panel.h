#pragma once

#include "model/inspection.h"

#include <QWidget>

class QStackedLayout;

namespace raystack::gui {

class Label;

/// A view of the inspection. While that has nothing for it, it says what to do instead.
class Panel : public QWidget {
    Q_OBJECT
public:
    enum class Needs { Capture, Ray };

    /// `invitation` is shown while there is no capture.
    Panel(Inspection& inspection, Needs needs, QString invitation);

protected:
    Inspection& inspection() const { return inspection_; }

    /// Holds the panel's widgets.
    QWidget* content() const { return content_; }

private:
    void choose_page();

    Inspection& inspection_;
    Needs needs_;
    QString invitation_;
    QStackedLayout* pages_;
    Label* placeholder_;
    QWidget* content_;
};

} // namespace raystack::gui
