#include "compare/frame_comparison.h"

#include "find/map_colour.h"
#include "report/compare_report.h"
#include "scene/kernel_choice.h"
#include "scene/region.h"
#include "style/text.h"

namespace raystack::gui {
namespace {

constexpr int listed_causes = 100;

/// Only what sets it apart from the other side.
std::string brief_name(const FrameComparison::Against& against, const Kernel& kernel,
                       const std::string& device) {
    if (against.other_device) return device;
    const std::string build = build_name(kernel);
    return against.arithmetic ? build.substr(0, build.find(',')) : build.substr(build.find(' ') + 1);
}

} // namespace

FrameComparison::FrameComparison(Session& session, Layers& layers, Comparison& pixels, QObject* parent)
    : QObject(parent), session_(session), layers_(layers), pixels_(pixels) {
    connect(&session.render(), &LiveRender::changed, this, &FrameComparison::follow_render);
    connect(&session.document(), &Document::replaced, this, &FrameComparison::close);
    connect(&session.picker(), &Picker::moved, this, [this] {
        if (layers_.map() && changes() != nullptr && session_.picked()) explain(*session_.picked());
    });
}

QString FrameComparison::obstacle(const Against& against) const {
    if (!session_.document().scene()) return "Open a scene or a model first.";
    if (!frame_inquirer_.can_ask_worker() || !session_.render().device())
        return "Wait for the first samples.";
    const Kernel& kernel = session_.shown()->kernel;
    const bool same = against.arithmetic == kernel.arithmetic || against.debug == kernel.debug;
    return same ? "That is the build on screen." : "";
}

void FrameComparison::start(const Against& against) {
    if (!obstacle(against).isEmpty()) return;
    close();
    const Scene& scene = *session_.shown();
    const protocol::Hello& worker = *session_.render().device();
    const std::string device = worker.host.empty() ? worker.device : worker.device + " of " + worker.host;
    Kernel other = scene.kernel;
    other.arithmetic = against.arithmetic.value_or(other.arithmetic);
    other.debug = against.debug.value_or(other.debug);
    against_ = against;
    other_ = {other.arithmetic, other.debug, worker.device};
    std::string other_device = device;
    if (against.other_device) {
        other_.device = !worker.host.empty() ? "local" : worker.device == "cpu" ? "cuda" : "cpu";
        other_device = worker.host.empty() ? other_.device : "the local cpu";
    }
    names_ = {variant_name(scene.settings, scene.kernel, device),
              against.is_path_tracer() ? variant_name({}, {}, device)
                                       : variant_name(scene.settings, other, other_device)};
    brief_names_ = {brief_name(against, scene.kernel, device), brief_name(against, other, other_device)};
    samples_ = session_.render().picture()->frame.samples;
    revision_ = session_.render().revision();
    progress_ = 0;

    protocol::Inquire::Question question = protocol::AskChanges{other_, samples_, listed_causes};
    if (against.is_path_tracer()) question = protocol::AskBias{samples_};
    frame_inquirer_.ask_worker(question, [this](const Reply& reply) { receive(reply); });
    enter(State::Running, "Starting");
    emit started();
}

void FrameComparison::close() {
    result_ = {};
    enter(State::Idle);
}

void FrameComparison::receive(const Reply& reply) {
    if (const auto* working = reply.as<protocol::Working>()) {
        progress_ = reply.message->progress;
        return enter(State::Running, shown_text(working->stage));
    }
    if (const auto* refusal = reply.as<protocol::Refusal>())
        return enter(State::Failed, "They cannot be compared: " + shown_text(refusal->cause) + ".");
    result_ = reply;
    enter(State::Done);
    if (changes() != nullptr ? changes()->changed > 0 : bias()->biased()) show_map();
}

void FrameComparison::follow_render() {
    const bool overtaken = session_.render().revision() != revision_;
    if (state_ == State::Done && overtaken) enter(State::Outdated);
    if (state_ != State::Running) return;
    if (overtaken)
        enter(State::Failed, "The comparison was dropped, since the render started again.");
    else if (session_.render().state() == RenderState::Failed)
        enter(State::Failed, "The comparison ended with the render worker. The Log has the cause.");
}

void FrameComparison::show_map() {
    if (state_ != State::Done) return;
    const auto share = [this](const Layer& map) {
        return std::shared_ptr<const Layer>(result_.message, &map);
    };
    if (const Changes* found = changes()) {
        return layers_.show_map({shown_text("Change from " + brief_names_.a + " to " + brief_names_.b),
                                 "click a pixel for its cause",
                                 share(found->map),
                                 change_legend,
                                 {"1 ULP", "0.03%", "100%"},
                                 [](float change) { return "changes by " + shown_text(change_text(change)); },
                                 "no change"});
    }
    const Legend legend = bias_legend(bias()->map);
    const QString reach = shown_text(percent_text(legend.high));
    layers_.show_map({"Bias against the path tracer",
                      "grey is within the noise",
                      share(bias()->map),
                      legend,
                      {reach + " darker", "", reach + " brighter"},
                      [](float bias) {
                          return is_nan(bias) ? "not finite"
                                              : "its tile is off by " + shown_text(percent_text(bias, true));
                      },
                      "within the noise"});
}

void FrameComparison::go_to(const Cause& cause) {
    session_.pick(cause.pixel, {cause.sample, {}, cause.step});
    if (!layers_.map()) explain(cause.pixel);
}

void FrameComparison::explain(Pixel pixel) {
    if (state_ != State::Done || !frame_inquirer_.can_ask_worker() ||
        !region_of(session_.shown()->settings).contains(pixel.x, pixel.y))
        return;
    const int turn =
        pixels_.await(brief_names_, QString("Replaying pixel %1, %2 in both…").arg(pixel.x).arg(pixel.y));
    pixel_inquirer_.ask_worker(protocol::AskCause{other_, samples_, pixel}, [this, turn](const Reply& reply) {
        if (const auto* compared = reply.as<protocol::ComparedPixel>())
            pixels_.deliver(turn, {reply.message, compared});
        else if (reply.is_last())
            pixels_.give_up(turn, refusal_in(reply));
    });
}

void FrameComparison::enter(State state, QString status) {
    if (state != State::Running && state != State::Done) {
        frame_inquirer_.drop();
        pixel_inquirer_.drop();
        pixels_.stop_awaiting();
        if (layers_.map()) layers_.close();
    }
    state_ = state;
    status_ = std::move(status);
    emit changed();
}

} // namespace raystack::gui
