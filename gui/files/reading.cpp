#include "files/reading.h"

namespace raystack::gui {

Reading::Reading(const std::filesystem::path& worker_program) : access_(worker_program) {
    const FileAccess* access = access_.sender();
    connect(access, &FileAccess::progressed, this, [this](int request, const QString& stage) {
        if (request != request_) return;
        stage_ = stage;
        emit changed();
    });
    connect(access, &FileAccess::finished, this, [this](int request, const std::shared_ptr<Loaded>& loaded) {
        if (request != request_) return;
        const Done done = done_;
        end();
        done(*loaded);
    });
    connect(access, &FileAccess::failed, this, [this](int request, const Failure& failure) {
        if (request != request_) return;
        const Failed failed = failed_;
        end();
        failed(failure);
    });
}

void Reading::start(const ReadJob& job, const Done& done, const Failed& failed) {
    file_ = job.file;
    stage_ = "reading the file";
    clock_.start();
    done_ = done;
    failed_ = failed;
    access_.post(&FileAccess::read, ++request_, job);
    emit changed();
}

void Reading::cancel() {
    if (!file_) return;
    access_.post(&FileAccess::abandon);
    end();
    emit cancelled();
}

void Reading::end() {
    ++request_;
    file_.reset();
    done_ = {};
    failed_ = {};
    emit changed();
}

} // namespace raystack::gui
