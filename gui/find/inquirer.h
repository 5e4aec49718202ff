#pragma once

#include "model/session.h"

namespace raystack::gui {

/// One thing at a time that is asked of the worker or of the user's program. Asking again drops the
/// answer that was awaited.
class Inquirer {
public:
    explicit Inquirer(Session& session) : session_(session) {}

    /// Whether the picture on screen is a render that the worker can answer for.
    bool can_ask_worker() const;
    void ask_worker(const protocol::Inquire::Question& question, const LiveRender::Listener& listener);
    /// The capture is null if the run gave none.
    void ask_program(const std::string& terms, const std::function<void(const SharedCapture&)>& done);
    void drop();

private:
    Session& session_;
    std::optional<std::uint64_t> request_;
    std::shared_ptr<bool> wanted_;
};

/// The terms of RAYSTACK_CAPTURE, each after a semicolon, that choose the launch of that thread.
std::string launch_terms(const Capture& capture, const ThreadId& thread);

/// The first of the selected sample's events that the thread at `step` recorded.
std::size_t start_of_thread(const Inspection& inspection, std::size_t step);

/// The selected step if it is a value; else the next value, or failing that the last.
std::optional<std::size_t> value_near(const Track& track, std::size_t step);

/// The cause, if the worker refused.
QString refusal_in(const Reply& reply);

} // namespace raystack::gui
