#include "files/autosave.h"

#include "files/file_watch.h"
#include "model/session.h"

#include <QLockFile>
#include <QUuid>

#include <utility>

namespace raystack::gui {
namespace {

constexpr int delay_ms = 2000;

void remove_file(const std::filesystem::path& file) {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
}

} // namespace

Autosave::Autosave(Session& session, Errands& disk, const FileWatch& watch)
    : session_(session), disk_(disk), watch_(watch) {
    timer_.setInterval(delay_ms);
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, [this] { write(); });
    connect(&session.document(), &Document::standing_changed, this, &Autosave::follow_document);
}

Autosave::~Autosave() {
    if (timer_.isActive()) write();
}

void Autosave::start(const std::filesystem::path& folder) {
    if (!file_.empty()) return;
    file_ = folder / (QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString() + ".rscene");
    lock_ = lock_for(file_);
    disk_.run([this, folder] {
        return [this, found = abandoned_in(folder)] {
            abandoned_ = found;
            emit abandoned_changed();
        };
    });
    follow_document();
}

void Autosave::stop() {
    remove();
    file_.clear();
}

void Autosave::take_over(const std::filesystem::path& file) {
    write(file);
    unlist(file);
}

void Autosave::discard(const std::filesystem::path& file) {
    disk_.run([file] {
        remove_file(file);
        return nullptr;
    });
    unlist(file);
}

/// Later edits do not put the timer back, so continuous editing is saved too.
void Autosave::follow_document() {
    if (file_.empty()) return;
    if (!session_.document().modified())
        remove();
    else if (!timer_.isActive())
        timer_.start();
}

void Autosave::write(const std::filesystem::path& superseded) {
    const Document& document = session_.document();
    if (file_.empty() || !document.modified()) return;
    timer_.stop();
    written_ = true;
    disk_.run(
        [recovery = RecoveryFile{file_, document.path(), watch_.known()}, scene = document.committed_scene(),
         lock = lock_, superseded] {
            write_recovery_file(recovery, *scene, *lock);
            if (!superseded.empty()) remove_file(superseded);
            return nullptr;
        },
        [this](const Failure& failure) {
            if (!std::exchange(warned_, true))
                emit session_.warned("Autosave failed, so a crash would lose unsaved changes: " +
                                     message_of(failure));
        });
}

void Autosave::remove() {
    timer_.stop();
    if (!std::exchange(written_, false)) return;
    disk_.run([file = file_, lock = lock_] {
        remove_file(file);
        lock->unlock();
        return nullptr;
    });
}

void Autosave::unlist(const std::filesystem::path& file) {
    std::erase_if(abandoned_, [&](const RecoveryFile& listed) { return listed.file == file; });
    emit abandoned_changed();
}

} // namespace raystack::gui
