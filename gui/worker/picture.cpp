#include "worker/picture.h"

namespace raystack::gui {

Picture develop(const protocol::Frame& frame, const Settings& settings) {
    const Image& image = *frame.image;
    const Look look{settings.auto_exposure ? automatic_exposure(image) : settings.exposure,
                    settings.auto_exposure, settings.tone_map};
    const std::vector<std::uint8_t> bytes = to_display(image, look.exposure, look.tone_map);
    const QImage packed(bytes.data(), image.width, image.height, qsizetype{3} * image.width,
                        QImage::Format_RGB888);
    return {frame, look, packed.convertToFormat(QImage::Format_RGB32)};
}

} // namespace raystack::gui
