#include "files/file_watch.h"

#include "model/document.h"
#include "style/text.h"
#include "support/error.h"
#include "support/file.h"

#include <QDateTime>
#include <QFileInfo>

#include <tuple>
#include <utility>

namespace raystack::gui {

class FileWatch::Observer {
public:
    explicit Observer(std::filesystem::path file) : file_(std::move(file)) {}

    /// The file's fingerprint, once it has changed and then rested for a look, so is not half written.
    std::optional<Fingerprint> news() {
        const QFileInfo info(from_path(file_));
        const Stamp stamp{info.size(), info.lastModified(), info.metadataChangeTime()};
        if (std::exchange(last_seen_, stamp) != stamp || std::exchange(last_read_, stamp) == stamp) return {};
        try {
            return info.exists() ? fingerprint_of(read_file(file_)) : Fingerprint();
        } catch (const InputError&) {
            return {};
        }
    }

private:
    using Stamp = std::tuple<qint64, QDateTime, QDateTime>;

    std::filesystem::path file_;
    std::optional<Stamp> last_seen_;
    std::optional<Stamp> last_read_;
};

FileWatch::FileWatch(Document& document, Errands& disk) : document_(document), disk_(disk) {
    constexpr int between_looks_ms = 400;
    timer_.setInterval(between_looks_ms);
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &FileWatch::look);
    connect(&document, &Document::replaced, this, [this] { follow({}); });
}

void FileWatch::follow(const Fingerprint& known) {
    known_ = accepted_ = on_disk_ = known;
    observer_ = known.isEmpty() ? nullptr : std::make_shared<Observer>(document_.path());
    timer_.start();
    emit changed();
}

FileWatch::Change FileWatch::change() const {
    if (on_disk_ == known_ || on_disk_ == accepted_) return Change::None;
    return on_disk_.isEmpty() ? Change::Deleted : Change::Edited;
}

void FileWatch::keep_mine() {
    accepted_ = on_disk_;
    document_.mark_unsaved();
    emit changed();
}

void FileWatch::look() {
    if (!observer_) return;
    disk_.run([this, observer = observer_] {
        return [this, observer, news = observer->news()] {
            if (observer != observer_) return;
            timer_.start();
            if (news) see(*news);
        };
    });
}

void FileWatch::see(const Fingerprint& on_disk) {
    if (std::exchange(on_disk_, on_disk) == on_disk) return;
    if (on_disk.isEmpty()) document_.mark_unsaved();
    emit changed();
}

} // namespace raystack::gui
