#include "views/render_view.h"

#include "analysis/value.h"
#include "scene/region.h"
#include "style/text.h"
#include "style/theme.h"
#include "views/overlays.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

/// Past this zoom one is looking at pixels, which an outline would only hide.
constexpr double largest_outlined_zoom = 4;

constexpr int magnified_pixels = 13; ///< along each side
constexpr int magnifier_scale = 10;

QPoint direction_of(int key) {
    switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

} // namespace

RenderView::RenderView(Session& session, ToolOptions& options)
    : session_(session), options_(options), tool_(session.document(), options, *this, [this] {
          const Viewpoint& camera = session_.camera();
          return Projector(camera.transform, camera.camera, viewport_.image_rect());
      }) {
    setObjectName("render_view");
    setMinimumSize(240, 160);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&session, &Session::picture_changed, this, &RenderView::follow_render);
    connect(&session.program(), &Program::changed, this, &RenderView::follow_render);
    connect(&session, &Session::opening_changed, this, &RenderView::follow_render);
    connect(&session, &Session::pick_changed, this, &RenderView::follow_render);
    connect(&session.document(), &Document::replaced, this, [this] { asked_.reset(); });
    connect(&session, &Session::shown_changed, this, &RenderView::look);
    connect(&session.document().selection(), &Selection::changed, this, &RenderView::look);
    connect(&options, &ToolOptions::changed, this, &RenderView::follow_tool);
    connect(&session.render(), &LiveRender::seen, this, [this](Eye eye, const Seen& seen) {
        if (eye == Eye::Camera && asked_) tool_.set_seen(seen);
    });
    follow_tool();
}

void RenderView::fit() {
    viewport_.fit();
    update();
}

void RenderView::show_actual_size() {
    viewport_.zoom_to(1 / devicePixelRatioF(), QRectF(rect()).center());
    update();
}

void RenderView::reveal_pick() {
    if (const std::optional<Pixel> picked = session_.picked()) viewport_.reveal(*picked);
    update();
}

void RenderView::set_magnifies(bool on) {
    magnifies_ = on;
    update();
}

/// Under the readout, unless the cursor is there.
QRect RenderView::magnifier_rect() const {
    constexpr int side = magnified_pixels * magnifier_scale, margin = 10, top = 42, berth = 30;
    if (!magnifies_ || !hovered() || panning_ || current_tool() != RenderTool::Probe ||
        viewport_.scale() > magnifier_scale / 1.5 || height() < top + side + margin)
        return {};
    const QRect left(margin, top, side, side);
    const bool in_the_way = left.adjusted(-berth, -top, berth, berth).contains(cursor_->toPoint());
    return in_the_way ? left.translated(width() - side - 2 * margin, 0) : left;
}

RenderTool RenderView::current_tool() const {
    return session_.document().scene() ? options_->render_tool : RenderTool::Probe;
}

std::optional<Pixel> RenderView::hovered() const {
    return cursor_ && picture() && !picture()->frame.preview ? viewport_.pixel_at(*cursor_) : std::nullopt;
}

void RenderView::set_layer(std::optional<Layer> layer) {
    layer_ = std::move(layer);
    update();
}

QString RenderView::readout() const {
    const std::optional<Pixel> pixel = hovered();
    if (!pixel) return {};
    if (const LaunchGrid* grid = session_.exhibit().grid()) {
        const std::optional<LaunchGrid::Place> place = grid->place_at(*pixel);
        return place ? grid->describe(*place) : QString();
    }
    if (layer_) return QString("%1, %2  %3").arg(pixel->x).arg(pixel->y).arg(layer_->readout(*pixel));
    const Color value = picture()->frame.image->at(pixel->x, pixel->y);
    return QString(picture()->frame.rounded ? "%1, %2  ≈ %3" : "%1, %2  %3")
        .arg(pixel->x)
        .arg(pixel->y)
        .arg(shown_text(to_short_text(Float3{value.x, value.y, value.z})));
}

void RenderView::follow_render() {
    constexpr double largest_thread = 64, room_for_captions = 40;
    if (session_.exhibit().grid() != nullptr)
        viewport_.limit_fit(largest_thread, room_for_captions);
    else
        viewport_.limit_fit(std::numeric_limits<double>::infinity(), 0);
    viewport_.set_image_size(picture() ? picture()->size : QSize(0, 0));
    update();
}

void RenderView::follow_tool() {
    if (options_->render_tool != RenderTool::Region) {
        tool_after_region_ = options_->render_tool;
        region_corner_.reset();
    } else {
        setFocus(); // for Esc
    }
    setCursor(options_->render_tool == RenderTool::Select ? Qt::ArrowCursor : Qt::CrossCursor);
    look();
}

/// Asks which node each pixel shows, while there is a use for that.
void RenderView::look() {
    const Document& document = session_.document();
    std::optional<Viewpoint> wanted;
    if (document.scene() && (options_->render_tool == RenderTool::Select || !document.selection().empty())) {
        wanted = session_.camera();
        const QSize rays =
            QSize(wanted->width, wanted->height)
                .scaled((size() * devicePixelRatioF() * 1.5).boundedTo({1920, 1200}), Qt::KeepAspectRatio)
                .expandedTo({1, 1});
        wanted->width = rays.width();
        wanted->height = rays.height();
    }
    if (std::exchange(asked_, wanted) == wanted) return;
    session_.render().look(Eye::Camera, wanted);
    if (!wanted) tool_.set_seen(std::nullopt);
}

void RenderView::mark_region(const QRectF& box) {
    const QRectF pixels((box.topLeft() - viewport_.image_rect().topLeft()) / viewport_.scale(),
                        box.size() / viewport_.scale());
    session_.document().edit("Render region", [&](Scene& scene) {
        const QRect region =
            pixels.toAlignedRect() & QRect(0, 0, scene.settings.width, scene.settings.height);
        if (!region.isEmpty())
            set_region(scene.settings, {region.x(), region.y(), region.width(), region.height()});
    });
}

QString RenderView::why_no_picture() const {
    if (!session_.exhibit().views().empty()) return {};
    if (const Program& program = session_.program(); program.active()) {
        if (!program.busy() && session_.exhibit().capture() && !program.has_failed())
            return "The program published no image and launched no kernel.";
        const QString name = shown_text(program.spec().target.filename().string());
        return program.has_failed() ? program.status() : name + ": " + program.status();
    }
    if (const QString why = session_.render().build().hindrance(); !why.isEmpty()) return why;
    switch (session_.render().state()) {
    case RenderState::Running: return "Preparing the scene…";
    case RenderState::Idle: break;
    default: return "There is no picture. Render > Restart tries again.";
    }
    if (session_.opening()) return "Opening " + shown_text(session_.opening()->filename().string()) + "…";
    const QString advice = "Open a scene or a model with File > Open, or choose one of the Examples.";
    return session_.document().path().empty()
               ? advice
               : "This capture holds one pixel's rays, and no picture.\n" + advice;
}

QString RenderView::advice() const {
    if (const LaunchGrid* grid = session_.exhibit().grid()) {
        return QString("%1: %2 of %3. Red ones have findings")
            .arg(shown_text(grid->shape().site.name), counted(grid->blocks(), "block"),
                 counted(grid->threads_per_block(), "thread"));
    }
    switch (current_tool()) {
    case RenderTool::Probe: return session_.picked() ? "" : "Click any pixel to see the rays that made it";
    case RenderTool::Select:
        return session_.document().selection().empty() ? "Click an object to select it" : "";
    default: return "Drag a box round the part to render";
    }
}

bool RenderView::event(QEvent* event) {
    if (!is_escape(*event) || options_->render_tool != RenderTool::Region) return QWidget::event(event);
    options_.set(&ToolOptions::State::render_tool, tool_after_region_);
    event->accept();
    return true;
}

void RenderView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors::canvas);
    if (!picture()) {
        draw_placeholder(painter, rect(), why_no_picture());
        return;
    }
    const bool has_scene = session_.document().scene() != nullptr;
    draw_picture(painter);
    draw_pixel_grid(painter, viewport_);
    if (has_scene && viewport_.image_rect().height() < largest_outlined_zoom * height())
        tool_.paint_outline(painter);
    if (has_scene) draw_region(painter);
    draw_marks(painter);
    if (has_scene) tool_.paint_handles(painter, options_->render_tool == RenderTool::Select);
    if (tool_.transforming()) return;
    draw_captions(painter);
    draw_magnifier(painter);
}

void RenderView::draw_marks(QPainter& painter) const {
    if (const LaunchGrid* grid = session_.exhibit().grid()) draw_launch_grid(painter, viewport_, *grid);
    for (const auto& paint : overlays_) {
        painter.save();
        paint(painter);
        painter.restore();
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (const std::optional<Pixel> picked = session_.picked())
        draw_marker(painter, viewport_.rect_of(*picked));
}

void RenderView::draw_magnifier(QPainter& painter) {
    const QRectF lens = magnifier_rect();
    if (lens.isEmpty()) return;
    const Pixel centre = *hovered();
    const QScopedValueRollback closer(viewport_, viewport_.magnified(centre, magnifier_scale, lens.center()));
    painter.setFont(font());
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setClipRect(lens);
    painter.fillRect(lens, colors::canvas);
    draw_picture(painter);
    draw_marks(painter);
    painter.setClipping(false);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(colors::gap, 3), QPen(colors::text, 1)}) {
        painter.setPen(pen);
        painter.drawRect(viewport_.rect_of(centre).adjusted(-1.5, -1.5, 1.5, 1.5));
        painter.drawRoundedRect(lens.adjusted(-0.5, -0.5, 0.5, 0.5), 2, 2);
    }
}

void RenderView::draw_picture(QPainter& painter) const {
    if (picture()->frame.preview && !layer_) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(viewport_.image_rect(), picture()->shown);
        return;
    }
    const QRect pixels = viewport_.visible_pixels();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, viewport_.scale() < 2);
    painter.drawImage(viewport_.rect_of(pixels), layer_ ? layer_->image : picture()->shown, pixels);
}

void RenderView::draw_region(QPainter& painter) const {
    const Settings& settings = session_.document().scene()->settings;
    const Rect region = region_of(settings);
    if (region_corner_ && cursor_)
        draw_box(painter, QRectF(*region_corner_, *cursor_).normalized(), colors::bad);
    else if (region.width < settings.width || region.height < settings.height)
        draw_box(painter, viewport_.rect_of(QRect(region.x, region.y, region.width, region.height)),
                 colors::bad);
}

void RenderView::draw_captions(QPainter& painter) const {
    if (const BuildState& build = session_.render().build(); build.halted())
        draw_caption(painter, rect(), Qt::AlignHCenter | Qt::AlignBottom, "Out of date: " + build.hindrance(),
                     colors::bad);
    else if (build.compiling())
        draw_caption(painter, rect(), Qt::AlignHCenter | Qt::AlignBottom, build.hindrance());
    else if (const QString note = session_.focus_note();
             !note.isEmpty() && options_->render_tool != RenderTool::Region)
        draw_caption(painter, rect(), Qt::AlignHCenter | Qt::AlignBottom, note, colors::warning);
    else if (!advice().isEmpty())
        draw_caption(painter, rect(), Qt::AlignHCenter | Qt::AlignBottom, advice());
    if (const QString text = readout(); !text.isEmpty()) {
        painter.setFont(fixed_font());
        draw_caption(painter, rect(), Qt::AlignLeft | Qt::AlignTop, text);
        draw_caption(painter, rect(), Qt::AlignRight | Qt::AlignTop,
                     QString("%1%").arg(qRound(100 * viewport_.scale() * devicePixelRatioF())));
    }
}

void RenderView::resizeEvent(QResizeEvent* /*event*/) {
    viewport_.set_view_size(size());
    look();
}

void RenderView::mousePressEvent(QMouseEvent* event) {
    cursor_ = event->position();
    if (!picture()) return;
    const bool left = event->button() == Qt::LeftButton;
    if (event->button() == Qt::MiddleButton || (left && event->modifiers().testFlag(Qt::AltModifier))) {
        panning_ = true;
        setCursor(Qt::ClosedHandCursor);
    } else if (!left) {
        if (options_->render_tool == RenderTool::Region)
            options_.set(&ToolOptions::State::render_tool, tool_after_region_);
        else if (event->button() == Qt::RightButton && session_.document().scene())
            emit menu_requested(event->globalPosition().toPoint());
    } else if (current_tool() == RenderTool::Select) {
        tool_.press(*event);
    } else if (current_tool() == RenderTool::Region) {
        region_corner_ = cursor_;
    } else if (const std::optional<Pixel> pixel = viewport_.pixel_at(*cursor_)) {
        session_.pick(*pixel);
    }
}

void RenderView::mouseMoveEvent(QMouseEvent* event) {
    if (panning_ && cursor_) viewport_.pan(event->position() - *cursor_);
    cursor_ = event->position();
    if (session_.document().scene()) tool_.move(*event);
    update();
}

void RenderView::mouseReleaseEvent(QMouseEvent* event) {
    if (const std::optional<QPointF> corner = std::exchange(region_corner_, {})) {
        mark_region(QRectF(*corner, event->position()).normalized());
        options_.set(&ToolOptions::State::render_tool, tool_after_region_);
    } else if (std::exchange(panning_, false)) {
        follow_tool();
    } else if (event->button() == Qt::LeftButton && session_.document().scene()) {
        tool_.release(*event);
    }
}

void RenderView::wheelEvent(QWheelEvent* event) {
    cursor_ = event->position();
    viewport_.zoom_to(viewport_.scale() * wheel_zoom(*event), *cursor_);
    update();
}

void RenderView::leaveEvent(QEvent* /*event*/) {
    cursor_.reset();
    update();
}

void RenderView::keyPressEvent(QKeyEvent* event) {
    const QPoint step =
        direction_of(event->key()) * (event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1);
    const std::optional<Pixel> picked = session_.picked();
    if (step.isNull() || !picture() || (!picked && current_tool() != RenderTool::Probe)) {
        QWidget::keyPressEvent(event);
        return;
    }
    const QSize size = picture()->size;
    Pixel pixel{size.width() / 2, size.height() / 2};
    if (picked) {
        pixel = {std::clamp(picked->x + step.x(), 0, size.width() - 1),
                 std::clamp(picked->y + step.y(), 0, size.height() - 1)};
    }
    viewport_.reveal(pixel);
    session_.nudge(pixel);
}

} // namespace raystack::gui
