#include "worker/file_access.h"

#include "capture/capture_file.h"
#include "support/error.h"
#include "support/file.h"
#include "worker/worker_process.h"

#include <utility>

namespace raystack::gui {

bool is_capture_file(const std::filesystem::path& path) {
    return extension_of(path) == ".rcapture";
}

void FileAccess::open(int request, const std::filesystem::path& path, const SceneAdjustment& adjust) {
    drop_worker();
    request_ = request;
    path_ = path;
    adjust_ = adjust;
    try {
        if (is_capture_file(path)) {
            emit capture_opened(request, analyse(load_capture(path)));
        } else {
            start_import();
        }
    } catch (const std::exception&) {
        fail(std::current_exception());
    }
}

void FileAccess::save(const std::filesystem::path& path, const Encoder& encode) {
    try {
        write_file(path, encode());
        emit saved(path);
    } catch (const std::exception&) {
        emit save_failed(std::current_exception());
    }
}

void FileAccess::start_import() {
    receiver_.emplace();
    worker_ = new WorkerProcess(this);
    connect(worker_, &WorkerProcess::received, this, [this](const protocol::Message& message) {
        try {
            receive(message);
        } catch (const std::exception&) {
            fail(std::current_exception());
        }
    });
    connect(worker_, &WorkerProcess::ended, this, [this](const std::string& how) {
        fail(std::make_exception_ptr(
            DeviceError("cannot open: the process that was reading it " + how, path_)));
    });
    worker_->start(command_);
    worker_->send(protocol::Open{path_});
}

void FileAccess::receive(const protocol::Message& message) {
    if (const auto* asset = std::get_if<protocol::Asset>(&message)) {
        receiver_->add(*asset);
    } else if (const auto* change = std::get_if<protocol::SceneChange>(&message)) {
        scene_ = receiver_->apply(*change);
    } else if (const auto* opened = std::get_if<protocol::Opened>(&message)) {
        if (adjust_) adjust_(scene_);
        emit scene_opened(request_, scene_, opened->warnings);
        drop_worker();
    } else if (const auto* failed = std::get_if<protocol::Failed>(&message)) {
        throw InputError(failed->cause, failed->file, failed->line);
    }
}

void FileAccess::fail(const Failure& failure) {
    drop_worker();
    emit open_failed(request_, failure);
}

void FileAccess::drop_worker() {
    if (worker_ != nullptr) std::exchange(worker_, nullptr)->dismiss();
    receiver_.reset();
    scene_ = {};
}

} // namespace raystack::gui
