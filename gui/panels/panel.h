#pragma once

#include "model/inspection.h"

#include <QWidget>

#include <functional>

class QStackedLayout;

namespace raystack::gui {

class Label;

/// A view of the inspection. While that has nothing for it, it says what to do instead.
class Panel : public QWidget {
    Q_OBJECT
public:
    enum class Needs { Nothing, Capture, Step, Ray };

    /// Each includes those before it.
    enum class Change { Step, Ray, Track, Capture };

    /// `invitation` is shown while there is no capture.
    Panel(Inspection& inspection, Needs needs, QString invitation);

    /// False behind another dock's tab too.
    bool in_sight() const;

protected:
    Inspection& inspection() const { return inspection_; }

    /// Holds the panel's widgets.
    QWidget* content() const { return content_; }

    /// `refresh` is called only while the panel is in sight and has what it needs, with the greatest change
    /// since the last call. It returns what to say in place of the content, or nothing.
    void refresh_with(std::function<QString(Change)> refresh);

    /// For a change that is not the inspection's.
    void request_refresh(Change change);

    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString lack() const;
    void catch_up();

    Inspection& inspection_;
    Needs needs_;
    QString invitation_;
    QStackedLayout* pages_;
    Label* placeholder_;
    QWidget* content_;
    std::function<QString(Change)> refresh_;
    std::optional<Change> pending_ = Change::Capture;
};

} // namespace raystack::gui
