#include "find/reference_image.h"

#include "image/raster_file.h"
#include "style/text.h"
#include "support/file.h"

namespace raystack::gui {

namespace {

Raster raster_of(const Picture& picture, bool coded) {
    Raster raster{picture.size.width(), picture.size.height(), coded};
    for (int y = 0; y < raster.height; ++y) {
        for (int x = 0; x < raster.width; ++x) {
            const auto code = [](int byte) { return static_cast<float>(byte) / 255; };
            const QRgb shown = picture.shown.pixel(x, y);
            const Color value = coded ? Color{code(qRed(shown)), code(qGreen(shown)), code(qBlue(shown))}
                                      : picture.frame.image->at(x, y);
            raster.pixels.push_back({value.x, value.y, value.z, 1});
        }
    }
    return raster;
}

Reference::Outcome outcome_of(const Picture& picture, const Raster& reference) {
    constexpr std::size_t most_listed = 100;
    const Raster here = raster_of(picture, reference.coded);
    Reference::Outcome outcome{std::make_shared<const Layer>(difference_layer(here, reference))};
    outcome.summary = summarise(*outcome.difference, most_listed);
    for (const Pixel pixel : outcome.summary.worst) {
        const std::size_t index = outcome.difference->index_of(pixel);
        const auto rgb = [&](const Raster& of) {
            return Float3{of.pixels[index][0], of.pixels[index][1], of.pixels[index][2]};
        };
        outcome.worst.push_back({pixel, outcome.difference->values[index][0], rgb(here), rgb(reference)});
    }
    return outcome;
}

} // namespace

Reference::Reference(Session& session, QObject* parent) : QObject(parent), session_(session) {
    connect(&session, &Session::picture_changed, this, &Reference::compare);
    connect(&session.document(), &Document::replaced, this, [this] {
        image_.reset();
        outcome_.reset();
        emit changed();
    });
}

void Reference::load(const std::filesystem::path& path) {
    errands_.run(
        [this, path] {
            return
                [this, path, image = std::make_shared<const Raster>(decode_raster(read_file(path), path))] {
                    image_ = image;
                    name_ = shown_text(path.filename().string());
                    outcome_.reset();
                    emit opened();
                    compare();
                };
        },
        [this](const Failure& failure) { emit session_.failed(failure); });
}

QString Reference::status() const {
    if (!image_) return "Load an EXR, PFM, PNG or other image to see where the picture differs from it.";
    const std::optional<Picture>& picture = session_.picture();
    if (picture && picture->size != QSize(image_->width, image_->height))
        return QString("%1 is %2×%3, and the picture %4×%5. They must be of one size.")
            .arg(name_, QString::number(image_->width), QString::number(image_->height),
                 QString::number(picture->size.width()), QString::number(picture->size.height()));
    if (!outcome_) return "Comparing with " + name_ + "…";
    const QString how = image_->coded ? ", as shown on screen" : "";
    if (outcome_->summary.differing == 0) return "Equal to " + name_ + how + ".";
    return QString("Differs from %1 in %2, by %3 RMS%4.")
        .arg(name_, counted(outcome_->summary.differing, "pixel"),
             QString::number(outcome_->summary.root_mean_square, 'g', 3), how);
}

void Reference::compare() {
    outdated_ = comparing_;
    const std::optional<Picture>& picture = session_.picture();
    if (!image_ || comparing_ || (picture && picture->frame.preview)) return;
    if (!picture || picture->size != QSize(image_->width, image_->height)) {
        outcome_.reset();
        emit changed();
        return;
    }
    comparing_ = true;
    errands_.run([this, picture = *picture, image = image_] {
        return [this, image, outcome = std::make_shared<const Outcome>(outcome_of(picture, *image))] {
            comparing_ = false;
            if (image == image_) outcome_ = outcome;
            emit changed();
            if (outdated_) compare();
        };
    });
}

} // namespace raystack::gui
