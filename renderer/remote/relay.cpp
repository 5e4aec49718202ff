#include "remote/relay.h"

#include "protocol/failure.h"
#include "protocol/scene_transfer.h"
#include "remote/remote_device.h"
#include "worker/inquiry_channel.h"

#include <future>

namespace raystack::remote {
namespace {

/// How soon either direction notices that the other has ended.
constexpr Seconds relay_patience(0.05);

bool is_for_this_machine(const protocol::Inquire& inquiry) {
    const auto names_it = [](const auto& question) {
        if constexpr (requires { question.other; })
            return question.other.device == "local";
        else
            return false;
    };
    return std::visit(names_it, inquiry.question);
}

/// From the editor to the server.
class Upstream {
public:
    Upstream(Connection& editor, Login& login, Inbox<Response>& responses)
        : editor_(editor), login_(login), responses_(responses) {}

    void run(const std::atomic<bool>& ended) {
        while (!ended) {
            const std::optional<Messages> messages =
                editor_.receive(inquiries_.busy() ? Seconds(0) : relay_patience);
            if (!messages) return;
            for (const protocol::Message& message : *messages) pass_on(message);
            if (inquiries_.busy()) inquiries_.step({*scene_, nullptr});
        }
    }

private:
    void pass_on(const protocol::Message& message) {
        if (const auto* asset = std::get_if<protocol::Asset>(&message)) {
            receiver_.add(*asset);
            return ask(login_.link(), login_.offer(*asset));
        }
        if (const auto* inquiry = std::get_if<protocol::Inquire>(&message);
            inquiry != nullptr && is_for_this_machine(*inquiry)) {
            if (scene_ != nullptr && inquiry->revision == revision_) inquiries_.add(*inquiry);
            return;
        }
        login_.link().send(message);
        if (const auto* withdrawal = std::get_if<protocol::Withdraw>(&message))
            inquiries_.withdraw(withdrawal->request);
        if (const auto* change = std::get_if<protocol::SceneChange>(&message)) {
            scene_ = &receiver_.apply(*change);
            inquiries_.keep_only(revision_ = change->revision);
        }
    }

    Response next_response() {
        if (unread_.empty()) unread_ = responses_.take().value_or(unread_);
        if (unread_.empty()) throw LinkDown("the link has ended");
        Response response = std::move(unread_.front());
        unread_.pop_front();
        return response;
    }

    Connection& editor_;
    Login& login_;
    Inbox<Response>& responses_;
    std::deque<Response> unread_;
    protocol::SceneReceiver receiver_;
    const Scene* scene_ = nullptr; ///< the receiver's
    protocol::Revision revision_ = 0;
    std::unique_ptr<Device> device_ = open_remote_device(login_, [this] { return next_response(); });
    RenderChannel no_render_{editor_, *device_, 0};
    InquiryChannel inquiries_{editor_, *device_, no_render_};
};

void relay_both_ways(Connection& editor, Login& login) {
    Inbox<Response> responses;
    std::atomic<bool> ended = false;
    auto upstream = std::async(std::launch::async, [&] { Upstream(editor, login, responses).run(ended); });
    try {
        while (upstream.wait_for(Seconds(0)) != std::future_status::ready) {
            for (protocol::Message& message : login.receive(relay_patience)) {
                if (std::holds_alternative<protocol::Parcel>(message))
                    responses.put(response_in(message));
                else
                    editor.send(std::move(message));
            }
        }
    } catch (const std::exception&) {
        ended = true;
        responses.close();
        throw;
    }
    upstream.get();
}

} // namespace

void relay(int input, int output, const Address& address, const std::string& device, int cpu_threads) {
    PipeConnection editor(input, output);
    std::optional<Login> login;
    try {
        editor.send(login.emplace(address, Greeting{device, cpu_threads}).hello());
        relay_both_ways(editor, *login);
    } catch (const std::exception& error) {
        // The death of a worker there is shown as the death of this one, which the editor replaces.
        const protocol::Failed failed = protocol::to_failed(protocol::Channel::Render, error);
        if (!login || failed.trouble != protocol::Trouble::Device) editor.send(failed);
        throw;
    }
}

} // namespace raystack::remote
