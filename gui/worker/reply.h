#pragma once

#include "protocol/messages.h"
#include "worker/analysed_capture.h"

namespace raystack::gui {

/// The worker's answer to an inquiry.
struct Reply {
    std::shared_ptr<const protocol::Answered> message;
    SharedCapture capture; ///< if it is one

    bool is_last() const { return message->progress >= 1; }
    /// Null if it is something else, as a Refusal is.
    template <class Answer>
    const Answer* as() const {
        return std::get_if<Answer>(&message->answer);
    }
};

} // namespace raystack::gui
