#pragma once

#include <QTimer>
#include <QWidget>

namespace raystack::gui {

class Label;
class Reading;

/// For the status bar, while a file is read: the stage, the time so far, and Cancel. An importer cannot say
/// how much is left, so neither does this.
class ProgressStrip : public QWidget {
public:
    /// Its parts are named `id` + ".progress" and `id` + ".cancel".
    ProgressStrip(const QString& id, QString verb, Reading& reading);

private:
    void follow();

    QString verb_;
    const Reading& reading_;
    Label* text_;
    QTimer ticks_;
};

} // namespace raystack::gui
