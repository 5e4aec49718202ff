#include "screenshots/background_render.h"

#include "model/session.h"
#include "screenshots/shot_saver.h"
#include "style/text.h"

namespace raystack::gui {

BackgroundRender::BackgroundRender(Session& session, ShotSaver& saver) : session_(session), saver_(saver) {
    const BackgroundLink* link = link_.sender();
    connect(link, &BackgroundLink::started, this, [this](int request, qint64 process_id) {
        if (request == request_) progress_->worker_id = process_id;
    });
    connect(link, &BackgroundLink::progressed, this, [this](int request, int samples) {
        if (request != request_) return;
        progress_->samples = samples;
        emit changed();
    });
    connect(link, &BackgroundLink::finished, this, [this](int request, const Picture& picture) {
        if (request == request_) finish(picture);
    });
    connect(link, &BackgroundLink::failed, this, [this](int request, const Failure& failure) {
        if (request != request_) return;
        end();
        emit session_.failed(failure);
    });
}

BackgroundRender::~BackgroundRender() {
    if (progress_)
        qWarning("%s: not saved, as the editor ended before its render did", progress_->destination.c_str());
}

void BackgroundRender::start(QSize size, int samples, const std::filesystem::path& destination) {
    ShotSubject subject = subject_of(session_).value();
    Settings& settings = subject.settings;
    settings.width = size.width();
    settings.height = size.height();
    settings.spp = samples;
    subject.pixel = matching_pixel(subject.pixel, subject.scene->settings, settings);
    subject_ = saver_.includes_scene() ? std::optional(subject) : std::nullopt;
    progress_ = {destination, samples};
    link_.post(&BackgroundLink::start, ++request_,
               BackgroundLink::Job{session_.render().command(), session_.shown(), settings, destination});
    emit changed();
}

void BackgroundRender::cancel() {
    if (!progress_) return;
    link_.post(&BackgroundLink::abandon);
    emit session_.noted("Cancelled the render of " + from_path(progress_->destination));
    end();
}

void BackgroundRender::finish(const Picture& picture) {
    for (const std::string& warning : picture.frame.warnings)
        emit session_.warned(from_path(progress_->destination.filename()) + ": " +
                             QString::fromStdString(warning));
    saver_.save(shot_of(picture, subject_), progress_->destination);
    end();
}

void BackgroundRender::end() {
    ++request_;
    progress_.reset();
    subject_.reset();
    emit changed();
}

} // namespace raystack::gui
