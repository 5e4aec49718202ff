#include "worker/render_channel.h"

#include "scene/region.h"
#include "support/error.h"

#include <algorithm>

namespace raystack {
namespace {

/// Seconds to pipe a pixel and tone-map it.
constexpr double delivery = 30e-9;
constexpr int most_previews = 3;

/// An edit waits for the launch under way, but a capture repeats every launch, so they must not be too many.
constexpr double launch_seconds = 0.015;

/// The same view in fewer pixels, with one sample in each.
std::shared_ptr<const ResidentScene> coarsened(const std::shared_ptr<const ResidentScene>& scene, int divisor,
                                               Memory& memory) {
    ResidentScene coarse{Arena(memory), scene->settings, scene->view, scene->code};
    coarse.arena.keep(scene);
    coarse.view.width = coarse.settings.width = divided(scene->settings.width, divisor);
    coarse.view.height = coarse.settings.height = divided(scene->settings.height, divisor);
    coarse.settings.spp = 1;
    return std::make_shared<const ResidentScene>(std::move(coarse));
}

} // namespace

RenderChannel::RenderChannel(Connection& connection, Device& device, double budget)
    : connection_(connection), device_(device), pace_(budget, delivery) {}

bool RenderChannel::start(std::shared_ptr<const ResidentScene> scene, protocol::Revision revision) {
    stop();
    if (current_ && current_->render.schedule().samples() > 0) previous_ = std::move(current_);
    current_.reset();
    scene_ = std::move(scene);
    revision_ = revision;
    running_ = true;
    frames_sent_ = 0;

    const Settings& settings = scene_->settings;
    divisor_ = pace_.divisor(region_of(settings).size(), Rect{0, 0, settings.width, settings.height}.size());
    while (frames_sent_ == 0) step();
    return !current_;
}

void RenderChannel::stop() {
    running_ = false;
    preview_.reset();
}

void RenderChannel::step() {
    if (divisor_ > 1)
        step_preview();
    else
        step_film();
}

void RenderChannel::step_preview() {
    if (!preview_) preview_.emplace(device_, coarsened(scene_, divisor_, device_));
    preview_->step();
    if (!preview_->schedule().finished()) return;
    send_frame(*preview_);
    preview_.reset();
    divisor_ = frames_sent_ < most_previews ? divisor_ / 2 : 1;
}

void RenderChannel::step_film() {
    if (!current_)
        current_ = std::make_unique<Job>(
            Job{revision_, Render(device_, scene_, {.launch_seconds = launch_seconds})});
    Render& render = current_->render;
    const bool was_black = render.schedule().samples() == 0;
    render.step();
    running_ = !render.schedule().finished();

    // A young picture changes quickly, and an old one hardly at all.
    const double interval = std::clamp(render.seconds() / 10, 1.0 / 15, 0.5);
    const bool due = was_black || !running_ || since_frame_.seconds() >= interval;
    if (due && render.schedule().is_even()) send_frame(render);
}

void RenderChannel::send_frame(Render& render) {
    const Schedule& schedule = render.schedule();
    if (frames_sent_ == 0) pace_.report(schedule.region().size() * schedule.samples(), render.seconds());
    const bool preview = preview_.has_value();
    Developed film = render.develop();
    connection_.send(protocol::Frame{.revision = revision_,
                                     .samples = preview ? 0 : schedule.samples(),
                                     .finished = !running_,
                                     .rays = film.rays,
                                     .seconds = render.seconds(),
                                     .flagged = preview ? 0 : film.flagged,
                                     .image = std::make_shared<const Image>(std::move(film.image)),
                                     .warnings = scene_->warnings,
                                     .preview = preview,
                                     .full_width = scene_->settings.width,
                                     .full_height = scene_->settings.height});
    since_frame_ = {};
    ++frames_sent_;
}

const Render& RenderChannel::render_behind(protocol::Revision revision, int samples) const {
    for (const Job* job : {current_.get(), previous_.get()}) {
        if (job != nullptr && job->revision == revision && job->render.schedule().samples() >= samples)
            return job->render;
    }
    throw InputError("that picture has been replaced; click again");
}

} // namespace raystack
