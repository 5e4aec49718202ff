#include "find/frame_scan.h"

#include "style/text.h"

namespace raystack::gui {

FrameScan::FrameScan(Session& session, QObject* parent) : QObject(parent), session_(session) {
    connect(&session.render(), &LiveRender::changed, this, &FrameScan::follow_render);
    connect(&session.document(), &Document::replaced, this, [this] { keeps_scanning_ = false; });
    connect(&session.exhibit(), &Exhibit::views_changed, this, &FrameScan::changed);
    connect(&session.inspection(), &Inspection::capture_changed, this, [this] {
        if (!scanned_) emit changed();
    });
}

void FrameScan::start() {
    if (!can_scan()) return;
    keeps_scanning_ = true;
    revision_ = session_.render().revision();
    progress_ = 0;
    complete_ = false;
    scanned_.emplace();
    inquirer_.ask_worker(protocol::AskScan{}, [this](const Reply& reply) {
        const auto* findings = reply.as<std::vector<Finding>>();
        if (findings != nullptr) scanned_ = *findings;
        complete_ = findings != nullptr && reply.is_last();
        progress_ = reply.is_last() ? std::nullopt : std::optional(reply.message->progress);
        emit changed();
    });
    emit changed();
}

void FrameScan::stop() {
    keeps_scanning_ = false;
    inquirer_.drop();
    progress_.reset();
    emit changed();
}

const std::vector<Finding>& FrameScan::findings() const {
    static const std::vector<Finding> none;
    if (scanned_) return *scanned_;
    const SharedCapture& run = session_.exhibit().capture();
    const SharedCapture& capture = run && run->capture.program ? run : session_.inspection().analysed();
    return capture ? capture->findings : none;
}

QString FrameScan::status() const {
    const QString found = findings().empty() ? "No findings" : counted(findings().size(), "finding");
    if (progress_) return QString("Scanning, %1% · %2").arg(static_cast<int>(100 * *progress_)).arg(found);
    if (whole_frame()) return found + (scanned_ ? " in the whole frame" : " among all the threads");
    if (scanned_) return found + " before the scan was stopped";
    return findings().empty() ? "Not scanned" : found + " in this pixel";
}

void FrameScan::follow_render() {
    const LiveRender& render = session_.render();
    if (revision_ == render.revision()) return;
    if (scanned_) {
        scanned_.reset();
        progress_.reset();
        emit changed();
    }
    if (can_scan() && render.state() == RenderState::Finished &&
        (keeps_scanning_ || render.picture()->frame.flagged > 0)) {
        const bool was_asked = keeps_scanning_;
        start();
        keeps_scanning_ = was_asked;
    }
}

bool FrameScan::whole_frame() const {
    const SharedCapture& run = session_.exhibit().capture();
    return scanned_ ? complete_ : run && run->capture.program;
}

} // namespace raystack::gui
