#pragma once

#include "find/layers.h"
#include "look/comparison.h"

namespace raystack::gui {

/// The whole frame against another build, the other device or the path tracer, with as many samples as the
/// picture had when it was asked for. An edit makes it out of date.
class FrameComparison : public QObject {
    Q_OBJECT
public:
    /// What side B changes. With nothing, it is the path tracer, and the test is for bias.
    struct Against {
        std::optional<Arithmetic> arithmetic;
        std::optional<bool> debug;
        bool other_device = false;

        bool is_path_tracer() const { return !arithmetic && !debug && !other_device; }
    };
    enum class State { Idle, Running, Done, Outdated, Failed };

    FrameComparison(Session& session, Layers& layers, Comparison& pixels, QObject* parent);

    /// Why that cannot be started. Empty if it can.
    QString obstacle(const Against& against) const;
    void start(const Against& against);
    /// Stops it if it is running, and forgets it.
    void close();

    State state() const { return state_; }
    /// What was last started.
    const Against& against() const { return against_; }
    const SideNames& names() const { return names_; }
    /// While it runs, what it is doing; after a failure, why.
    const QString& status() const { return status_; }
    double progress() const { return progress_; }

    /// One of these is there once it is done, and stays when it is out of date.
    const Changes* changes() const { return result_.message ? result_.as<Changes>() : nullptr; }
    const BiasReport* bias() const { return result_.message ? result_.as<BiasReport>() : nullptr; }

    /// While a map of changes is shown, each pixel that is picked is explained in the Compare panel.
    void show_map();
    /// Picks the pixel at the cause's step, and explains it.
    void go_to(const Cause& cause);

Q_SIGNALS:
    void changed();
    void started();

private:
    void receive(const Reply& reply);
    void follow_render();
    void explain(Pixel pixel);
    void enter(State state, QString status = {});

    Session& session_;
    Layers& layers_;
    Comparison& pixels_;
    Inquirer frame_inquirer_{session_};
    Inquirer pixel_inquirer_{session_};
    Against against_;
    protocol::OtherBuild other_;
    SideNames names_, brief_names_;
    int samples_ = 0;
    protocol::Revision revision_ = 0;
    State state_ = State::Idle;
    QString status_;
    double progress_ = 0;
    Reply result_;
};

} // namespace raystack::gui
