#include "window/screenshot.h"

#include "support/error.h"

#include <QBuffer>
#include <QWidget>

namespace raystack::gui {

Encoder screenshot_of(QWidget& widget) {
    return [image = widget.grab().toImage()] {
        QBuffer png;
        if (!image.save(&png, "PNG")) throw Error("the screenshot could not be encoded as a PNG");
        return png.data().toStdString();
    };
}

} // namespace raystack::gui
