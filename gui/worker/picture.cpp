#include "worker/picture.h"

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

float steadied_exposure(const protocol::Frame& frame, const Look& before) {
    const float metered = automatic_exposure(*frame.image);
    if (frame.finished || !before.automatic) return metered;
    const float doubt = 1.5F / std::sqrt(static_cast<float>(std::max(frame.samples, 1))); // stops
    return std::clamp(before.exposure, metered - doubt, metered + doubt);
}

} // namespace

Picture develop(const protocol::Frame& frame, const Settings& settings, const Look& before) {
    const Image& image = *frame.image;
    const Look look{settings.auto_exposure ? steadied_exposure(frame, before) : settings.exposure,
                    settings.auto_exposure, settings.tone_map};
    const std::vector<std::uint8_t> bytes = to_display(image, look.exposure, look.tone_map);
    const QImage packed(bytes.data(), image.width, image.height, qsizetype{3} * image.width,
                        QImage::Format_RGB888);
    return {frame, look, packed.convertToFormat(QImage::Format_RGB32), {frame.full_width, frame.full_height}};
}

} // namespace raystack::gui
