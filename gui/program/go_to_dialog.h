#pragma once

#include "model/session.h"

#include <QDialog>

namespace raystack::gui {

/// Picks by typed coordinates, or by a block and thread.
class GoToDialog : public QDialog {
public:
    GoToDialog(Session& session, QWidget& parent);

private:
    /// What the text asks for: either `go` is set, or the message says what is wrong.
    struct Destination {
        QString message;
        std::function<void()> go;
    };

    Destination read(const QString& text) const;
    Destination to_pixel(const QStringList& numbers) const;
    Destination to_thread(const QString& block, const QString& thread) const;
    Destination to_render_thread(const QString& block, const QString& thread) const;

    Session& session_;
};

} // namespace raystack::gui
