#include "views/backdrop.h"

#include "style/theme.h"
#include "views/clay.h"

#include <QPainter>
#include <QWidget>

#include <utility>

namespace raystack::gui {

void Backdrop::show(const Seen& seen) {
    newest_ = seen;
    outdated_ = true;
    draw_newest();
}

void Backdrop::set_grid(bool shown) {
    if (std::exchange(with_grid_, shown) != shown && newest_) show(*newest_);
}

void Backdrop::clear() {
    newest_.reset();
    seen_.reset();
    picture_ = {};
    outdated_ = false;
    ++clearings_;
}

void Backdrop::paint(QPainter& painter) const {
    if (picture_.size() == view_.size() * view_.devicePixelRatioF()) {
        painter.drawImage(QPoint(), picture_);
        return;
    }
    painter.fillRect(view_.rect(), colors::space);
    if (seen_) painter.drawImage(projector_for(seen_->sight->viewpoint, view_.size()).frame(), picture_);
}

void Backdrop::draw_newest() {
    if (drawing_ || !std::exchange(outdated_, false)) return;
    drawing_ = true;
    errands_.run([this, seen = *newest_, size = view_.size(), ratio = view_.devicePixelRatioF(),
                  grid = with_grid_, clearings = clearings_] {
        return [this, seen, clearings, picture = draw_clay(*seen.sight, size, ratio, grid)] {
            drawing_ = false;
            draw_newest();
            if (clearings != clearings_) return;
            seen_ = seen;
            picture_ = picture;
            changed_();
        };
    });
}

} // namespace raystack::gui
