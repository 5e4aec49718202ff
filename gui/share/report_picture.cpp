#include "share/report_picture.h"

#include "share/shared_capture.h"
#include "style/text.h"
#include "views/overlays.h"

#include <QPainter>

#include <algorithm>

namespace raystack::gui {
namespace {

constexpr int report_margin = 16, report_line = 24;
constexpr int inset_pixels = 15, inset_scale = 14, inset_side = inset_pixels * inset_scale;

/// In the corner that is furthest from the pixel, with a line to it.
void draw_inset(QPainter& painter, const QImage& picture, const Viewport& viewport, Pixel pixel) {
    const QPointF marked = viewport.rect_of(pixel).center();
    const QRectF room = QRectF(painter.clipBoundingRect())
                            .adjusted(report_margin, report_margin, -report_margin, -report_margin);
    const QRectF inset(marked.x() < room.center().x() ? room.right() - inset_side : room.left(),
                       marked.y() < room.center().y() ? room.bottom() - inset_side : room.top(), inset_side,
                       inset_side);
    QLineF leader(inset.center(), marked);
    leader.setLength(leader.length() - 22);
    painter.setPen(QPen(with_alpha(colors::active, 200), 1.5));
    painter.drawLine(leader);

    const Viewport lens = viewport.magnified(pixel, inset_scale, inset.center());
    const QRect around =
        QRect(pixel.x - inset_pixels / 2, pixel.y - inset_pixels / 2, inset_pixels, inset_pixels) &
        picture.rect();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    painter.fillRect(inset, colors::canvas);
    painter.drawImage(lens.rect_of(around), picture, around);
    draw_marker(painter, lens.rect_of(pixel));
    painter.drawRect(inset);
}

/// The selected step if that is one, or else the first of the selected track, or of the capture.
std::optional<Occurrence> finding_to_report(const Inspection& inspection) {
    if (inspection.stop() != nullptr) {
        const std::vector<Event>& events = inspection.track()->events;
        const std::size_t first =
            std::ranges::find(events, EventKind::Finding, &Event::kind) - events.begin();
        const std::size_t step =
            events[inspection.step()].kind == EventKind::Finding ? inspection.step() : first;
        if (step < events.size()) return occurrence_at(*inspection.capture(), *inspection.track(), step);
    }
    // A program's findings are those of all its threads.
    const std::vector<Finding>& findings = inspection.analysed()->findings;
    if (findings.empty() || (inspection.capture()->program && inspection.track() != nullptr)) return {};
    return findings.front();
}

} // namespace

QStringList report_caption(Session& session) {
    const AnalysedCapture& analysed = *session.inspection().analysed();
    const Capture& capture = analysed.capture;
    const Track* track = session.inspection().track();
    QStringList subject;
    if (capture.pixel)
        subject << QString("Pixel %1, %2").arg(capture.pixel->x).arg(capture.pixel->y);
    else if (track != nullptr)
        subject << QString("Thread %1 of ").arg(index_in_launch(capture, track->thread)) +
                       shown_text(capture.launches[track->thread.launch].site.name);
    if (track != nullptr && track->sample)
        subject << QString("sample %1 of %2").arg(*track->sample).arg(analysed.samples().size());
    if (const std::optional<std::uint32_t> seed = seed_of(session)) subject << QString("seed %1").arg(*seed);
    if (capture.value) subject << "value " + shown_text(to_short_text(*capture.value));

    QStringList origin{shown_text(capture.device).toUpper() + " (" + shown_text(capture.device_name) + ")",
                       "RayStack " + shown_text(capture.version)};
    if (capture.verified) origin << (*capture.verified ? "replay verified" : "replay NOT verified");
    QStringList lines{subject.join(" · "), origin.join(" · ")};
    if (const std::optional<Occurrence> finding = finding_to_report(session.inspection()))
        lines << shown_text(name_of(finding->kind)) + " at " + shown_place(finding->site) + ": " +
                     shown_text(finding->message);
    return lines;
}

QImage report_picture(const QImage& picture, std::optional<Pixel> pixel, const QStringList& caption) {
    const QSize least(900, 2 * inset_side + 4 * report_margin), most(1920, 1200);
    QSize area(least.width(), 0);
    if (!picture.isNull()) {
        const int zoom = std::max(1, std::min(least.width() / picture.width(), 600 / picture.height()));
        area = picture.size() * zoom;
        area = area.scaled(area.boundedTo(most), Qt::KeepAspectRatio).expandedTo(least);
    }
    const auto lines = static_cast<int>(caption.size());
    QImage report(area + QSize(0, lines * report_line + 2 * report_margin - 8), QImage::Format_RGB32);
    report.fill(colors::gap);
    QPainter painter(&report);
    if (!picture.isNull()) {
        Viewport viewport;
        viewport.set_view_size(area);
        viewport.set_image_size(picture.size());
        painter.setClipRect(QRect({}, area));
        painter.fillRect(QRect({}, area), colors::canvas);
        painter.setRenderHint(QPainter::SmoothPixmapTransform, viewport.scale() < 2);
        painter.drawImage(viewport.image_rect(), picture);
        painter.setRenderHint(QPainter::Antialiasing);
        if (pixel) draw_inset(painter, picture, viewport, *pixel);
        if (pixel) draw_marker(painter, viewport.rect_of(*pixel));
        painter.setClipping(false);
    }
    QFont font = painter.font();
    font.setPixelSize(15);
    for (int line = 0; line < lines; ++line) {
        font.setBold(line == 0);
        painter.setFont(font);
        painter.setPen(std::array{colors::text, colors::dim, colors::bad}[std::min(line, 2)]);
        const QRect row(report_margin, area.height() + report_margin - 4 + line * report_line,
                        area.width() - 2 * report_margin, report_line);
        painter.drawText(row, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(caption[line], Qt::ElideRight, row.width()));
    }
    return report;
}

} // namespace raystack::gui
