#pragma once

#include "render/pace.h"
#include "render/render.h"
#include "support/stopwatch.h"
#include "worker/connection.h"

namespace raystack {

/// The progressive render: previews, each finer than the last, and then the film.
class RenderChannel {
public:
    /// A first picture should take about `budget` seconds.
    RenderChannel(Connection& connection, Device& device, double budget);

    /// Returns once a first picture is sent, so that no run of edits can starve the screen. Says whether that
    /// was a preview.
    bool start(std::shared_ptr<const ResidentScene> scene, protocol::Revision revision);
    void stop();

    bool running() const { return running_; }
    /// Runs one launch. Needs `running`.
    void step();

    /// The render that a click's frame came from. Throws InputError if it is gone.
    const Render& render_behind(protocol::Revision revision, int samples) const;

private:
    struct Job {
        protocol::Revision revision;
        Render render;
    };

    void step_preview();
    void step_film();
    void send_frame(Render& render);

    Connection& connection_;
    Device& device_;
    Pace pace_;
    std::shared_ptr<const ResidentScene> scene_;
    protocol::Revision revision_ = 0;
    bool running_ = false;
    int frames_sent_ = 0; ///< since `start`, previews included
    Stopwatch since_frame_;

    int divisor_ = 1; ///< of the preview that is under way or next; 1 once it is the film's turn
    std::optional<Render> preview_;
    std::unique_ptr<Job> current_;
    std::unique_ptr<Job> previous_; ///< its last frame may still be on screen, and be clicked
};

} // namespace raystack
