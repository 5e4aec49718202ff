#include "tools/modal_transform.h"

#include "compile/extent.h"
#include "edit/nodes.h"
#include "style/text.h"
#include "style/theme.h"
#include "support/error.h"
#include "views/overlays.h"

#include <QKeyEvent>
#include <QPainter>
#include <QWidget>
#include <glm/matrix.hpp>

namespace raystack::gui {
namespace {

/// As in Blender, a scaling askew to an object's axes only changes their lengths.
Transform without_new_shear(const Transform& exact, Transform present) {
    const glm::dmat4 before = to_matrix(present);
    const glm::dmat4 after = to_matrix(exact);
    glm::dvec3 growth(1);
    for (int axis = 0; axis < 3; ++axis)
        if (const double length = glm::length(before[axis]); length > 0)
            growth[axis] = glm::length(after[axis]) / length;
    present.scale *= narrow(growth);
    present.translation = exact.translation;
    return present;
}

} // namespace

std::optional<Pivot> pivot_of(const Document& document) {
    const Selection& selection = document.selection();
    if (selection.empty()) return std::nullopt;
    const SceneIndex& index = document.index();
    const std::vector<std::size_t> topmost = index.topmost_of(selection.ids());
    const glm::dmat4& active = index.placement(*index.find(selection.active())).to_world;
    Pivot pivot{.local = directions_of(active)};
    if (glm::determinant(active) < 0) pivot.local[0] *= -1;
    for (const std::size_t node : topmost) pivot.point += glm::dvec3(index.placement(node).to_world[3]);
    pivot.point /= static_cast<double>(topmost.size());
    return pivot;
}

ModalTransform::ModalTransform(Document& document, QWidget& view, const Manipulation& manipulation,
                               Space space, Ends ends)
    : document_(document), view_(view), window_(view.window()->windowHandle()), manipulation_(manipulation),
      space_(space), ends_(ends), subject_name_(document.selection_name()) {
    const SceneIndex& index = document.index();
    for (const std::size_t node : index.topmost_of(document.selection().ids()))
        subjects_.push_back({node, document.scene()->nodes[node].id, index.placement(node).to_world,
                             index.parent_to_world(node)});
    view.activateWindow(); // the key may have been pressed in a floating dock
    window_->installEventFilter(this);
    if (ends == Ends::OnClick) window_->setMouseGrabEnabled(true);
    connect(&document, &Document::replaced, this, [this] { finish(false); });
}

void ModalTransform::paint(QPainter& painter, const Projector& projector) const {
    const Pivot& pivot = manipulation_.pivot();
    if (const std::optional<Constraint>& constraint = manipulation_.constraint()) {
        const bool plane = constraint->plane && manipulation_.motion() != Motion::Rotate;
        for (int axis = 0; axis < 3; ++axis) {
            if ((axis == constraint->axis) == plane) continue;
            const glm::dvec3 reach =
                pivot.axes(constraint->space)[axis] * 5000.0 * projector.pixel_size(pivot.point);
            painter.setPen(QPen(colors::axes.at(axis), 1.5));
            draw_line(painter, projector, pivot.point - reach, pivot.point + reach);
        }
    }
    if (const auto centre = projector.project(pivot.point);
        centre && manipulation_.motion() != Motion::Move) {
        painter.setPen(QPen(colors::text, 1, Qt::DashLine));
        painter.drawLine(*centre, manipulation_.pointer());
    }
    draw_caption(painter, view_.rect(), Qt::AlignHCenter | Qt::AlignTop, manipulation_.description());
    draw_caption(painter, view_.rect(), Qt::AlignHCenter | Qt::AlignBottom,
                 "X Y Z lock · type a number · Ctrl snaps · Shift slows · Esc cancels");
}

bool ModalTransform::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride: event->accept(); return true;
    case QEvent::KeyPress:
    case QEvent::KeyRelease: press(static_cast<QKeyEvent&>(*event)); return true;
    case QEvent::MouseMove:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease: return use_mouse(static_cast<QMouseEvent&>(*event));
    case QEvent::MouseButtonDblClick:
    case QEvent::Wheel: return true;
    case QEvent::FocusOut:
    case QEvent::Close: finish(false); return false;
    default: return false;
    }
}

void ModalTransform::press(const QKeyEvent& event) {
    const int key = event.key();
    const bool down = event.type() == QEvent::KeyPress;
    if (key == Qt::Key_Control) {
        manipulation_.set_snapping(down);
    } else if (!down) {
        return;
    } else if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter ||
               key == Qt::Key_Space) {
        finish(key != Qt::Key_Escape);
        return;
    } else if (key >= Qt::Key_X && key <= Qt::Key_Z) {
        manipulation_.cycle_constraint(key - Qt::Key_X, event.modifiers().testFlag(Qt::ShiftModifier),
                                       space_);
    } else if (key == Qt::Key_G || key == Qt::Key_R || key == Qt::Key_S) {
        const Motion motion = key == Qt::Key_G   ? Motion::Move
                              : key == Qt::Key_R ? Motion::Rotate
                                                 : Motion::Scale;
        if (motion != manipulation_.motion()) manipulation_.set_motion(motion);
    } else if (key == Qt::Key_Backspace || event.text().size() == 1) {
        manipulation_.type(key == Qt::Key_Backspace ? u'\b' : event.text().front());
    }
    preview();
}

bool ModalTransform::use_mouse(const QMouseEvent& event) {
    if (event.type() == QEvent::MouseButtonRelease) {
        if (ends_ == Ends::OnRelease && event.button() == Qt::LeftButton) finish(true);
        return false; // whichever widget had the press is waiting for it
    }
    if (event.type() == QEvent::MouseMove) {
        manipulation_.point_at(view_.mapFrom(view_.window(), event.position()),
                               event.modifiers().testFlag(Qt::ShiftModifier));
        manipulation_.set_snapping(event.modifiers().testFlag(Qt::ControlModifier));
        preview();
    } else if (event.button() == Qt::LeftButton || event.button() == Qt::RightButton) {
        finish(event.button() == Qt::LeftButton);
    }
    return true;
}

void ModalTransform::preview() {
    view_.update();
    const glm::dmat4 matrix = manipulation_.matrix();
    if (previewed_ == matrix) return;
    previewed_ = matrix;
    document_.preview([&](Scene& scene) {
        for (const Subject& subject : subjects_) {
            if (subject.index >= scene.nodes.size() || scene.nodes[subject.index].id != subject.id)
                throw InputError("the scene changed under this transform");
            Transform& transform = scene.nodes[subject.index].transform;
            const Transform exact =
                transform_for(matrix * subject.to_world, subject.parent_to_world, transform);
            const bool shears = manipulation_.motion() == Motion::Scale && exact.shear != transform.shear;
            transform = shears && glm::determinant(matrix) > 0 ? without_new_shear(exact, transform) : exact;
        }
    });
}

void ModalTransform::finish(bool confirmed) {
    document_.disconnect(this);
    if (window_) window_->removeEventFilter(this);
    if (window_ && ends_ == Ends::OnClick) window_->setMouseGrabEnabled(false);
    if (confirmed)
        document_.commit(name_of(manipulation_.motion()) + " " + subject_name_, joining_);
    else
        document_.cancel();
    view_.update();
    emit finished();
}

} // namespace raystack::gui
