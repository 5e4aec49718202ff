#include "remote/login.h"

#include "protocol/failure.h"
#include "remote/asset_store.h"
#include "resume/fingerprint.h"

#include <fmt/core.h>

namespace raystack::remote {
namespace {

std::atomic<int> welcomes = 0;

} // namespace

void throw_from(const std::string& host, protocol::Failed failed) {
    if (failed.trouble != protocol::Trouble::Input)
        failed.cause = fmt::format("on {}, {}", host, failed.cause);
    std::rethrow_exception(protocol::to_exception(failed));
}

Login::Login(const Address& address, const Greeting& greeting)
    : host_(address.host), ssh_(address), link_(ssh_.input(), ssh_.output()) {
    ask(link_, greeting);
    welcome_ = std::get<Welcome>(*next_response());
    welcomed_ = true;
    ++welcomes;
    kept_.insert(welcome_.kept.begin(), welcome_.kept.end());
    welcome_.hello.host = host_;
    welcome_.hello.warnings = ssh_.warnings();
    if (welcome_.identity != renderer_identity())
        welcome_.hello.warnings.push_back(fmt::format("{} has another version of RayStack, whose pixels may "
                                                      "differ from this one's; install the same on both",
                                                      host_));
}

int Login::count() {
    return welcomes;
}

Offer Login::offer(const protocol::Asset& asset) {
    const std::string& hash = hash_of(asset);
    return {hash, kept_.insert(hash).second ? std::optional(asset) : std::nullopt};
}

Messages Login::receive(std::optional<Seconds> patience) {
    std::optional<Messages> messages;
    try {
        messages = link_.receive(patience);
    } catch (const LinkDown& silence) {
        throw LinkDown(fmt::format("the link to {} was lost: {}", host_, silence.cause()));
    } catch (const DeviceError& nonsense) {
        throw DeviceError(fmt::format("on {}, {}", host_, nonsense.cause()));
    }
    if (!messages) ssh_.explain_end(welcomed_);
    return std::move(*messages);
}

std::optional<Response> Login::next_response(std::optional<Seconds> patience) {
    if (unread_.empty()) unread_ = receive(patience);
    if (unread_.empty()) return {};
    const protocol::Message message = std::move(unread_.front());
    unread_.pop_front();
    if (const auto* failed = std::get_if<protocol::Failed>(&message)) throw_from(host_, *failed);
    return response_in(message);
}

} // namespace raystack::remote
