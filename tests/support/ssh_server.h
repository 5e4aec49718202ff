#pragma once

#include "support/places.h"

namespace raystack::test {

/// A real sshd on loopback, with keys and a config of its own. While it lives, the `ssh` on the PATH uses
/// that config, which has these hosts:
///
///     server     logs in; its home, and so its cache, is `home()`
///     far        the same, through `server` as a jump host
///     stranger   has a key that the server refuses
///     unknown    does not know the server's key
///     off        a port that nothing listens on
class SshServer {
public:
    static constexpr const char* daemon = "/usr/sbin/sshd";

    /// `raystack` is put on the server's PATH.
    explicit SshServer(const std::filesystem::path& raystack);
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;
    ~SshServer();

    std::filesystem::path home() const { return folder_ / "home"; }

    /// Shell text that each login runs first.
    void set_login_script(std::string_view text) const;
    /// A shell command that cuts every connection, as a failed network does.
    std::string cutting_command() const;
    void cut_links() const;
    /// Whether new logins get through.
    void set_reachable(bool reachable) const;

private:
    ScratchFolder folder_;
    std::string old_path_;
    int port_ = 0;
};

} // namespace raystack::test
