#pragma once

#include "files/errands.h"
#include "model/session.h"
#include "report/difference_report.h"

namespace raystack::gui {

/// The two captures that the Compare panel shows. It is a child of the window.
class Comparison : public QObject {
    Q_OBJECT
public:
    Comparison(Session& session, QObject* parent) : QObject(parent), session_(session) {
        follow_inspection();
    }

    void set(SharedCapture a, SharedCapture b, SideNames names = {});
    void clear();

    /// Keeps the inspected capture as A. Each one that is inspected after it becomes B.
    void hold();

    /// Replays the inspected pixel as B, on a worker of its own: the GPU's if it came from the CPU, and
    /// otherwise this computer's CPU, as also if it came from a server.
    void replay_on_other_device();

    /// Without `a`, the inspected capture is A.
    void open(const std::optional<std::filesystem::path>& a, const std::filesystem::path& b);

    /// For a pixel that another replays in two builds. The number that it returns goes with the outcome,
    /// which is dropped if something else has been compared since.
    int await(SideNames names, QString status);
    void deliver(int turn, const std::shared_ptr<const protocol::ComparedPixel>& compared);
    void give_up(int turn, QString why);
    void stop_awaiting();

    /// Of such a pixel.
    const std::optional<Cause>& cause() const { return cause_; }
    const SharedCapture& a() const { return a_; }
    const SharedCapture& b() const { return b_; }
    const SideNames& names() const { return names_; }

    /// While there is no B: what is awaited, or why it will not come.
    const QString& status() const { return status_; }

Q_SIGNALS:
    void changed();
    /// Something was asked for, so the panel should come forward.
    void opened();

private:
    void follow_inspection();
    void begin(SharedCapture a, SideNames names, QString status);
    void finish(SharedCapture b, QString status = {});

    Session& session_;
    SharedCapture a_, b_;
    SideNames names_;
    QString status_;
    std::optional<Cause> cause_;
    bool awaiting_ = false;
    bool following_ = false;
    int beginnings_ = 0;
    LiveRender* replay_ = nullptr;
    Errands errands_;
};

} // namespace raystack::gui
