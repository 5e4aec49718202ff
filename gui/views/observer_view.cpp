#include "views/observer_view.h"

#include "style/theme.h"
#include "views/clay.h"
#include "views/compass.h"
#include "views/overlays.h"
#include "views/published_models.h"

#include <QMouseEvent>
#include <QPainter>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace raystack::gui {
namespace {

constexpr double orbit_degrees_per_pixel = 0.4;

/// Rays along each of the widget's pixels: two smooth the edges, where that is not too many in all.
double rays_per_pixel(QSize size, double pixel_ratio) {
    constexpr double most_rays = 2e6;
    return std::min(std::max(pixel_ratio, 2.0), std::sqrt(most_rays / size.width() / size.height()));
}

} // namespace

ObserverView::ObserverView(Session& session, const ToolOptions& options)
    : session_(session), options_(options),
      tool_(session.document(), options, *this, [this] { return projector(); }),
      models_(new PublishedModels(session, this)) {
    setObjectName("3d_view");
    setMinimumSize(200, 140);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&session.document(), &Document::replaced, this, &ObserverView::start_scene);
    connect(&session, &Session::shown_changed, this, &ObserverView::look);
    connect(&session.render(), &LiveRender::seen, this, [this](Eye eye, const Seen& seen) {
        if (eye == Eye::Observer && asked_) backdrop_.show(seen);
    });
    connect(&options, &ToolOptions::changed, this, [this] {
        backdrop_.set_grid(options_->overlays);
        rays_.set_other_samples(options_->other_rays);
        look();
    });
    connect(models_, &PublishedModels::changed, this, qOverload<>(&QWidget::update));
    follow_inspection();
}

void ObserverView::follow_inspection() {
    const Inspection& inspection = session_.inspection();
    connect(&inspection, &Inspection::track_changed, this, [this] {
        rays_.forget();
        if (session_.document().scene()) return;
        unframed_ = !isVisible();
        if (!unframed_) frame_rays();
    });
    connect(&inspection, &Inspection::ray_changed, this, [this, &inspection] {
        ray_is_newer_ = inspection.chosen_by_user();
        update();
    });
    connect(&inspection, &Inspection::outdated_changed, this, qOverload<>(&QWidget::update));
    connect(&session_.document().selection(), &Selection::changed, this, [this] { ray_is_newer_ = false; });
}

void ObserverView::frame_rays() {
    frame(rays_.bounds(false));
}

bool ObserverView::select_ray_at(QPointF point) {
    const std::optional<Gizmo> gizmo = session_.document().scene() ? tool_.gizmo() : std::nullopt;
    if (!shows_rays() || (gizmo && gizmo->handle_at(point) != nullptr)) return false;
    const ObserverRays::Segment* segment = rays_.segment_at(point, projector());
    if (segment == nullptr) return false;
    const int ray = segment->ray;
    session_.inspection().select_track(segment->track);
    session_.inspection().select_ray(ray);
    ray_is_newer_ = true;
    return true;
}

Projector ObserverView::projector() const {
    return projector_for(backdrop_.seen() ? backdrop_.seen()->sight->viewpoint : viewpoint(), size());
}

bool ObserverView::is_current() const {
    const std::optional<Seen>& seen = backdrop_.seen();
    return seen && seen->scene == session_.shown() && seen->sight->viewpoint == asked_ &&
           seen->sight->width == asked_->width;
}

void ObserverView::navigate(const std::function<void(Observer&)>& change) {
    if (std::exchange(through_camera_, false))
        observer_.stand_at(to_matrix(session_.camera().transform), observer_.distance());
    change(observer_);
    look();
    emit navigated();
}

void ObserverView::frame_all() {
    const Document& document = session_.document();
    if (!document.scene()) {
        frame_rays();
        return;
    }
    const std::vector<Id>& isolated = session_.focus().isolated;
    frame(document.index().bounds_of(isolated.empty() ? std::vector(document.scene()->nodes.size(), true)
                                                      : document.index().subtrees_of(isolated)));
}

void ObserverView::frame_selection() {
    const Document& document = session_.document();
    if (shows_rays() && (ray_is_newer_ || document.selection().empty()))
        frame(rays_.bounds(true));
    else if (document.scene())
        frame(document.index().bounds_of(document.index().subtrees_of(document.selection().ids())));
}

void ObserverView::set_through_camera(bool through) {
    through_camera_ = through && session_.document().scene();
    look();
    emit navigated();
}

Viewpoint ObserverView::as_camera() const {
    if (through_camera_) return session_.camera();
    Viewpoint view{observer_.transform(), observer_.camera()};
    view.camera.focus_distance = static_cast<float>(observer_.distance());
    return view;
}

void ObserverView::start_scene() {
    observer_ = {};
    through_camera_ = false;
    asked_.reset();
    backdrop_.clear();
    unframed_ = !isVisible();
    if (!unframed_) frame_geometry();
    look();
}

/// A distant camera or lamp would otherwise leave the subject small, and the pivot in thin air.
void ObserverView::frame_geometry() {
    const Document& document = session_.document();
    if (!document.scene()) {
        frame_rays();
        return;
    }
    std::vector<bool> solid;
    for (const Node& node : document.scene()->nodes) solid.push_back(!node.mesh.empty());
    frame(document.index().bounds_of(solid));
}

void ObserverView::frame(const Box& box) {
    if (box.empty()) return;
    navigate([&](Observer& observer) {
        observer.widen_reach(length(box.size()));
        observer.frame(box, static_cast<double>(width()) / height());
    });
}

void ObserverView::look() {
    update();
    const bool wanted = isVisible() && session_.document().scene();
    const std::optional<Viewpoint> next = wanted ? std::optional(viewpoint()) : std::nullopt;
    if (std::exchange(asked_, next) != next) session_.render().look(Eye::Observer, next);
}

Viewpoint ObserverView::viewpoint() const {
    Viewpoint view = as_camera();
    if (through_camera_) {
        const double wider = height() / camera_frame().height();
        const double slope = wider * std::tan(glm::radians(view.camera.fov / 2.0));
        view.camera.fov = std::min(static_cast<float>(2 * glm::degrees(std::atan(slope))), 179.9F);
        view.camera.height *= static_cast<float>(wider);
    }
    const QSize rays = size() * rays_per_pixel(size(), devicePixelRatioF());
    view.width = rays.width();
    view.height = rays.height();
    view.see_through = options_->see_through && !through_camera_;
    return view;
}

QRectF ObserverView::camera_frame() const {
    const Settings& settings = session_.document().scene()->settings;
    QRectF frame({},
                 QSizeF(settings.width, settings.height).scaled(0.9 * QSizeF(size()), Qt::KeepAspectRatio));
    frame.moveCenter(QRectF(rect()).center());
    return frame;
}

void ObserverView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    backdrop_.paint(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!session_.document().scene() && shows_rays()) {
        paint_rays_alone(painter);
        return;
    }
    if (!backdrop_.seen()) {
        draw_placeholder(painter, rect(),
                         session_.render().state() == RenderState::Running ? "Preparing the scene…"
                                                                           : "There is no scene to show.");
        return;
    }
    if (shows_rays()) painter.fillRect(rect(), with_alpha(Qt::black, 120));
    tool_.paint_outline(painter);
    if (shows_rays()) rays_.paint(painter, projector(), backdrop_.seen()->sight.get());
    if (through_camera_) draw_surround(painter, rect(), camera_frame());
    tool_.paint_handles(painter, true);
    if (options_->overlays && !tool_.transforming()) draw_labels(painter);
}

void ObserverView::paint_rays_alone(QPainter& painter) const {
    painter.fillRect(rect(), colors::canvas);
    if (const std::optional<ProgramRun>& program = session_.inspection().capture()->program)
        draw_outlines(painter, projector(), program->backdrop);
    draw_outlines(painter, projector(), models_->shapes());
    rays_.paint(painter, projector(), nullptr);
    if (options_->overlays) draw_labels(painter);
}

void ObserverView::draw_labels(QPainter& painter) const {
    Compass(projector(), rect()).paint(painter, pointer_);
    draw_caption(painter, rect(), Qt::AlignLeft | Qt::AlignTop,
                 through_camera_ ? "Camera" : observer_.title());
    if (const QString note = session_.focus_note(); !note.isEmpty())
        draw_caption(painter, rect(), Qt::AlignHCenter | Qt::AlignBottom, note, colors::warning);
}

void ObserverView::resizeEvent(QResizeEvent* /*event*/) {
    look();
}

void ObserverView::showEvent(QShowEvent* /*event*/) {
    if (std::exchange(unframed_, false)) frame_geometry();
    look();
    emit navigated();
}

void ObserverView::hideEvent(QHideEvent* /*event*/) {
    look();
    emit navigated();
}

void ObserverView::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position();
    const Qt::KeyboardModifiers keys = event->modifiers();
    const bool left = event->button() == Qt::LeftButton;
    if (event->button() == Qt::MiddleButton || (left && keys.testFlag(Qt::AltModifier))) {
        drag_ = keys.testFlag(Qt::ShiftModifier)     ? Drag::Pan
                : keys.testFlag(Qt::ControlModifier) ? Drag::Zoom
                                                     : Drag::Orbit;
    } else if (left && options_->overlays && Compass(projector(), rect()).contains(*pointer_)) {
        drag_ = Drag::Compass;
    } else if (left) {
        if (!select_ray_at(*pointer_)) tool_.press(*event);
    } else if (event->button() == Qt::RightButton) {
        emit menu_requested(event->globalPosition().toPoint());
    }
}

void ObserverView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF way = event->position() - pointer_.value_or(event->position());
    if (drag_ == Drag::Compass && way.manhattanLength() < 4) return;
    pointer_ = event->position();
    if (drag_ == Drag::None) {
        tool_.move(*event);
        return;
    }
    if (drag_ == Drag::Compass) drag_ = Drag::Orbit;
    navigate([&](Observer& observer) {
        const QPointF degrees = way * orbit_degrees_per_pixel;
        if (drag_ == Drag::Orbit) observer.orbit({-degrees.x(), degrees.y()});
        if (drag_ == Drag::Pan) observer.pan(way / height());
        if (drag_ == Drag::Zoom) observer.zoom(std::exp2(way.y() / 120), {});
    });
}

void ObserverView::mouseReleaseEvent(QMouseEvent* event) {
    const Compass compass(projector(), rect());
    const Compass::End* end = compass.end_at(event->position());
    if (std::exchange(drag_, Drag::None) == Drag::Compass && end != nullptr) {
        const bool there_already = !through_camera_ && observer_.axis() == end->axis;
        navigate([&](Observer& observer) {
            observer.square_up(Observer::along(end->axis, end->positive != there_already));
        });
    } else if (event->button() == Qt::LeftButton) {
        tool_.release(*event);
    }
}

void ObserverView::wheelEvent(QWheelEvent* event) {
    const QPointF anchor = (event->position() - QRectF(rect()).center()) / height();
    navigate([&](Observer& observer) { observer.zoom(1 / wheel_zoom(*event), anchor); });
}

void ObserverView::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

} // namespace raystack::gui
