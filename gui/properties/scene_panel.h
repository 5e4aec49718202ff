#pragma once

#include "model/document.h"

#include <QWidget>

class QVBoxLayout;

namespace raystack::gui {

class Label;

/// A view of the document's scene. While there is none, it says what to do instead. It holds the focus for
/// its controls, and takes no keys, so that the window's shortcuts work.
class ScenePanel : public QWidget {
    Q_OBJECT
public:
    /// `purpose` ends the sentence "Open a scene, or start a new one, to ...".
    ScenePanel(Document& document, const QString& purpose);

    QSize sizeHint() const override { return {300, 200}; }

protected:
    QVBoxLayout& column() const { return *column_; }

private:
    QVBoxLayout* column_;
};

/// Centred, dim and wrapped, to stand in for a panel's content.
Label* make_placeholder(const QString& text = {});

} // namespace raystack::gui
