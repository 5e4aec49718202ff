#pragma once

#include "remote/calls.h"
#include "remote/ssh.h"

#include <set>

namespace raystack::remote {

/// The client's end of a link to `raystack serve --link`.
class Login {
public:
    /// Throws LinkDown if the host cannot be reached, and otherwise an error that says what to do.
    Login(const Address& address, const Greeting& greeting);

    /// With the host's name, and what there is to say of the login.
    const protocol::Hello& hello() const { return welcome_.hello; }
    const std::string& source_root() const { return welcome_.source_root; }
    Link& link() { return link_; }

    /// The asset itself only if the server lacks it. The offer must be sent.
    Offer offer(const protocol::Asset& asset);

    /// What has arrived, after waiting for that long or for ever. Once the link has ended, it throws why.
    Messages receive(std::optional<Seconds> patience = {});

    /// For a client that is sent only responses. Nothing if none comes in time. The server's last word, a
    /// Failed, is thrown.
    std::optional<Response> next_response(std::optional<Seconds> patience = {});

    /// Lets the server end by itself, with all that it prints.
    void await_end() { ssh_.await_end(); }

    /// How many times this process has been welcomed, which tells a link that was lost from one that never
    /// was.
    static int count();

private:
    std::string host_;
    Ssh ssh_;
    Link link_;
    bool welcomed_ = false;
    Welcome welcome_;
    std::set<std::string> kept_;
    Messages unread_;
};

/// Throws it as its kind of error, with the host's name.
[[noreturn]] void throw_from(const std::string& host, protocol::Failed failed);

} // namespace raystack::remote
