#include "worker/file_access.h"

#include "capture/capture_file.h"
#include "edit/asset_library.h"
#include "format/carried_scene.h"
#include "format/packed_scene.h"
#include "format/scene_text.h"
#include "support/error.h"
#include "support/file.h"
#include "worker/worker_process.h"

#include <utility>

namespace raystack::gui {
namespace {

void share_assets(const Scene& from, Scene& to) {
    AssetLibrary library;
    library.remember(from);
    library.fill(to);
}

/// The records are worth having even if the scene cannot be read.
void read_capture(const std::filesystem::path& file, Loaded& loaded) {
    Capture capture = load_capture(file);
    try {
        if (!capture.packed_scene.empty()) loaded.scene = unpack_scene(capture, file);
    } catch (const InputError& error) {
        loaded.warnings.emplace_back(error.what());
        capture.packed_scene.clear();
    }
    loaded.capture = analyse(std::move(capture));
}

template <class List>
void append(List& list, const List& more) {
    list.insert(list.end(), more.begin(), more.end());
}

} // namespace

void FileAccess::read(int request, const ReadJob& job) {
    abandon();
    request_ = request;
    job_ = job;
    loaded_ = std::make_shared<Loaded>();
    attempt([this] { start_reading(); });
}

void FileAccess::abandon() {
    drop_worker();
    job_ = {};
    loaded_.reset();
    batches_.clear();
}

void FileAccess::attempt(const std::function<void()>& step) {
    try {
        step();
    } catch (const std::exception&) {
        abandon();
        emit failed(request_, std::current_exception());
    }
}

void FileAccess::start_reading() {
    if (job_.file.empty() && job_.scene) return load_assets_of(*job_.scene);
    switch (role_of(job_.file)) {
    case FileRole::Capture: read_capture(job_.file, *loaded_); return finish();
    case FileRole::Scene: {
        const std::string text = read_file(job_.file);
        loaded_->fingerprint = fingerprint_of(text);
        return load_assets_of(parse_scene(text, job_.file));
    }
    case FileRole::Screenshot: {
        CarriedScene carried = read_carried_scene(job_.file);
        loaded_->pixel = carried.pixel;
        return load_assets_of(std::move(carried.scene));
    }
    case FileRole::Model:
    case FileRole::Sky:
    case FileRole::Unknown: // the worker's refusal lists what it can open
        start_worker("reading the model");
        return worker_->send(protocol::Open{job_.file});
    }
}

void FileAccess::load_assets_of(Scene scene) {
    if (job_.scene) share_assets(*job_.scene, scene);
    Batch& all = batches_.emplace_back(Batch{""});
    for (const AssetSource& source : lacking_assets(scene)) all.insert(source.file);
    loaded_->scene = std::move(scene);
    load_next_batch();
}

void FileAccess::load_next_batch() {
    if (batches_.empty()) return finish();
    start_worker("reading meshes and images");
    const auto in_batch = [&](const AssetSource& source) { return batches_.front().contains(source.file); };
    for (const protocol::Message& message :
         protocol::SceneSender().update(items_to_load(loaded_->scene, in_batch), 1))
        worker_->send(message);
    worker_->send(protocol::Load{});
}

void FileAccess::start_worker(const QString& stage) {
    drop_worker();
    emit progressed(request_, stage);
    receiver_.emplace();
    worker_ = new WorkerProcess(this);
    connect(worker_, &WorkerProcess::received, this,
            [this](const protocol::Message& message) { attempt([&] { receive(message); }); });
    connect(worker_, &WorkerProcess::ended, this,
            [this](const std::string& how) { attempt([&] { survive(how); }); });
    connect(worker_, &WorkerProcess::transferred, this, [this, total = qint64{0}](qint64 bytes) mutable {
        constexpr qint64 megabyte = 1'000'000;
        const qint64 before = std::exchange(total, total + bytes);
        if (total / megabyte > before / megabyte)
            emit progressed(request_, QString("%1 MB received").arg(total / megabyte));
    });
    worker_->start(command_);
}

void FileAccess::receive(const protocol::Message& message) {
    if (const auto* asset = std::get_if<protocol::Asset>(&message)) {
        receiver_->add(*asset);
    } else if (const auto* change = std::get_if<protocol::SceneChange>(&message)) {
        received_ = receiver_->apply(*change);
    } else if (const auto* opened = std::get_if<protocol::Opened>(&message)) {
        append(loaded_->warnings, opened->warnings);
        append(loaded_->unreadable, opened->unreadable);
        if (batches_.empty()) {
            loaded_->scene = std::move(received_);
        } else {
            share_assets(received_, loaded_->scene);
            batches_.pop_front();
        }
        load_next_batch();
    } else if (const auto* refusal = std::get_if<protocol::Failed>(&message)) {
        throw InputError(refusal->cause, refusal->file, refusal->line);
    }
}

/// A worker that dies on a batch is replaced by one for each file, to find the file at fault.
void FileAccess::survive(const std::string& how) {
    const std::string cause = "cannot open: the process that was reading it " + how;
    if (batches_.empty() || batches_.front() == Batch{""}) throw DeviceError(cause, job_.file);
    const Batch batch = std::move(batches_.front());
    batches_.pop_front();
    if (batch.size() > 1) {
        for (const std::string& file : batch) batches_.push_back({file});
    } else {
        const DeviceError error(cause, *batch.begin());
        loaded_->unreadable.push_back({error.file(), error.what()});
        loaded_->warnings.push_back(std::string("a file is left out: ") + error.what());
    }
    load_next_batch();
}

void FileAccess::finish() {
    if (job_.finish) job_.finish(*loaded_);
    emit finished(request_, loaded_);
    abandon();
}

void FileAccess::drop_worker() {
    if (worker_ != nullptr) std::exchange(worker_, nullptr)->dismiss();
    receiver_.reset();
    received_ = {};
}

} // namespace raystack::gui
