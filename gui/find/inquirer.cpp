#include "find/inquirer.h"

#include "style/text.h"

#include <fmt/core.h>

#include <span>

namespace raystack::gui {

bool Inquirer::can_ask_worker() const {
    return session_.document().scene() && session_.render().can_capture();
}

void Inquirer::ask_worker(const protocol::Inquire::Question& question, const LiveRender::Listener& listener) {
    drop();
    wanted_ = std::make_shared<bool>();
    request_ =
        session_.render().inquire(question, [listener, wanted = std::weak_ptr(wanted_)](const Reply& reply) {
            if (!wanted.expired()) listener(reply);
        });
}

void Inquirer::ask_program(const std::string& terms, const std::function<void(const SharedCapture&)>& done) {
    drop();
    wanted_ = std::make_shared<bool>();
    session_.program().ask(terms, [done, wanted = std::weak_ptr(wanted_)](const SharedCapture& capture) {
        if (!wanted.expired()) done(capture);
    });
}

void Inquirer::drop() {
    wanted_.reset();
    if (const auto request = std::exchange(request_, {})) session_.render().withdraw(*request);
}

std::string launch_terms(const Capture& capture, const ThreadId& thread) {
    const std::string& kernel = capture.launches.at(thread.launch).site.name;
    if (kernel.empty()) return {};
    if (is_host_code(capture, thread)) return ";kernel:host";
    const auto earlier = std::ranges::count(std::span(capture.launches).first(thread.launch), kernel,
                                            [](const LaunchShape& launch) { return launch.site.name; });
    return fmt::format(";kernel:{};launch:{}", kernel, earlier);
}

std::size_t start_of_thread(const Inspection& inspection, std::size_t step) {
    const auto thread_at = [&](std::size_t index) {
        return inspection.samples().thread_at(inspection.track_index(), index);
    };
    const ThreadId thread = thread_at(step);
    while (step > 0 && thread_at(step - 1) == thread) --step;
    return step;
}

std::optional<std::size_t> value_near(const Track& track, std::size_t step) {
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < track.events.size() && (!found || *found < step); ++index)
        if (track.events[index].kind == EventKind::Value) found = index;
    return found;
}

QString refusal_in(const Reply& reply) {
    const auto* refusal = reply.as<protocol::Refusal>();
    return refusal != nullptr ? "There is no answer: " + shown_text(refusal->cause) + "." : QString();
}

} // namespace raystack::gui
