#include "screenshots/shot.h"

#include "image/exr.h"
#include "image/pfm.h"
#include "model/session.h"
#include "support/error.h"
#include "support/file.h"

#include <QBuffer>
#include <QImageWriter>
#include <QPainter>
#include <QPdfWriter>

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;

std::string text_of(const ShotSubject& subject, const fs::path& png) {
    CarriedScene carried{*subject.scene, subject.pixel};
    apply_focus(carried.scene, subject.focus);
    carried.scene.settings = subject.settings;
    return format_carried_scene(carried, png);
}

std::string compress(const QImage& image, QImageWriter& writer, const fs::path& path) {
    QBuffer bytes;
    writer.setDevice(&bytes);
    const bool written = writer.write(image);
    writer.setDevice(nullptr);
    if (!written) throw Error("cannot encode the picture: " + writer.errorString().toStdString(), path);
    return bytes.data().toStdString();
}

std::string encode_png(const Shot& shot, const fs::path& path) {
    QImage image = shot.image.convertToFormat(QImage::Format_RGB888);
    if (shot.subject) // QImageWriter::setText would squeeze the spaces in names
        image.setText(QString::fromUtf8(carried_scene_keyword),
                      QString::fromStdString(text_of(*shot.subject, path)));
    QImageWriter writer(nullptr, "png");
    return compress(image, writer, path);
}

std::string encode_jpeg(const QImage& image, const fs::path& path) {
    constexpr int quality = 95;
    QImageWriter writer(nullptr, "jpeg");
    writer.setQuality(quality);
    return compress(image, writer, path);
}

std::string encode_pdf(const QPicture& drawing) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setCreator("RayStack");
    writer.setResolution(drawing.logicalDpiX());
    const QSizeF inches = QSizeF(drawing.boundingRect().size()) / drawing.logicalDpiX();
    writer.setPageSize(QPageSize(inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter(&writer).drawPicture(0, 0, drawing);
    return bytes.data().toStdString();
}

} // namespace

std::optional<ShotSubject> subject_of(Session& session) {
    const SharedScene& scene = session.document().scene();
    if (!scene) return std::nullopt;
    ShotSubject subject{scene, session.focus(), scene->settings, session.picker().pixel()};
    subject.settings.integrator = session.shown()->settings.integrator;
    if (session.render().can_capture()) subject.settings.spp = session.render().picture()->frame.samples;
    return subject;
}

Shot shot_of(const Picture& picture, std::optional<ShotSubject> subject) {
    return {picture.shown, std::move(subject), picture.frame.image, {}, picture.frame.rounded};
}

std::string encode_shot(const Shot& shot, const fs::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".png") return encode_png(shot, path);
    if (extension == ".jpg" || extension == ".jpeg") return encode_jpeg(shot.image, path);
    if ((extension == ".exr" || extension == ".pfm") && shot.rounded)
        throw InputError(
            "a server sends exact values only when its render ends; stop it, or wait, and save again", path);
    if (extension == ".exr" && shot.film) return encode_exr(*shot.film);
    if (extension == ".pfm" && shot.film) return encode_pfm(*shot.film);
    if (extension == ".pdf" && shot.drawing) return encode_pdf(*shot.drawing);
    throw InputError("this picture cannot be saved as that kind of file", path);
}

} // namespace raystack::gui
