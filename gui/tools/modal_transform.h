#pragma once

#include "model/document.h"
#include "tools/manipulation.h"

#include <QPointer>
#include <QWindow>

class QKeyEvent;
class QMouseEvent;
class QPainter;

namespace raystack::gui {

/// The middle of the selected nodes, with the active one's axes. Nothing if none is selected.
std::optional<Pivot> pivot_of(const Document& document);

/// A move, rotation or scaling of the selection, from its start until it is confirmed or cancelled. Meanwhile
/// it takes every key and mouse event of the window.
class ModalTransform : public QObject {
    Q_OBJECT
public:
    enum class Ends { OnClick, OnRelease };

    /// `space` is the one that an axis's key chooses first.
    ModalTransform(Document& document, QWidget& view, const Manipulation& manipulation, Space space,
                   Ends ends);

    /// Makes it a part of the step before, such as the duplication that led to it.
    void join_last_step() { joining_ = Document::Joining::ToLast; }

    /// Shows the manipulation as it stands. Events do so themselves.
    void preview();

    /// The constraint's axes, and what the numbers are.
    void paint(QPainter& painter, const Projector& projector) const;

Q_SIGNALS:
    void finished();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Subject {
        std::size_t index = 0;
        Id id;
        glm::dmat4 to_world;
        glm::dmat4 parent_to_world;
    };

    void press(const QKeyEvent& event);
    bool use_mouse(const QMouseEvent& event);

    void finish(bool confirmed);

    Document& document_;
    QWidget& view_;
    QPointer<QWindow> window_;
    Manipulation manipulation_;
    Space space_;
    Ends ends_;
    Document::Joining joining_ = Document::Joining::Apart;
    std::vector<Subject> subjects_;
    QString subject_name_;
    std::optional<glm::dmat4> previewed_;
};

} // namespace raystack::gui
