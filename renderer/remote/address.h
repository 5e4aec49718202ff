#pragma once

#include "support/error.h"

#include <algorithm>
#include <string>

namespace raystack::remote {

struct Address {
    std::string host;    ///< as ssh takes it; empty for this machine
    std::string program; ///< `raystack` there, if it is not on the PATH

    bool operator==(const Address&) const = default;
};

/// Throws InputError for a host that ssh could take for an option, or that a ProxyCommand's shell could take
/// for more than a name.
inline void check_address(const Address& address) {
    const auto is_plain = [](char letter) {
        return static_cast<unsigned char>(letter) >= 0x80 || std::isalnum(letter) != 0 ||
               std::string_view("._-+@:/[]%").find(letter) != std::string_view::npos;
    };
    const std::string& host = address.host;
    if (host.empty() || !std::ranges::all_of(host, is_plain) || host.starts_with('-') ||
        host.find("@-") != std::string::npos || host.find("/-") != std::string::npos)
        throw InputError('"' + host +
                         "\" is not a host: give a name from your ssh config, USER@HOST or "
                         "ssh://USER@HOST:PORT, and put ssh's options in that config");
    if (address.program.find_first_of(std::string_view("\n\0", 2)) != std::string::npos)
        throw InputError("the path of raystack on " + host + " cannot hold a line break");
}

} // namespace raystack::remote
