#include "support/ssh_server.h"

#include "support/compilers.h"
#include "support/error.h"
#include "support/file.h"
#include "support/process.h"

#include <fmt/core.h>

#include <netinet/in.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;

int free_port() {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const bool found =
        listener >= 0 && bind(listener, generic, size) == 0 && getsockname(listener, generic, &size) == 0;
    if (listener >= 0) close(listener);
    if (!found) throw DeviceError("no port is free");
    return ntohs(address.sin_port);
}

void require_success(const std::vector<std::string>& command) {
    if (const Ending ending = run_process({command}); ending.exit_code != 0)
        throw DeviceError(command.front() + " failed: " + ending.err);
}

} // namespace

SshServer::SshServer(const fs::path& raystack) : port_(free_port()) {
    if (const char* path = std::getenv("PATH")) old_path_ = path;
    const std::string root = folder_.path();
    for (const char* key : {"host_key", "key", "other_key"})
        require_success({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder_ / key});
    folder_.write("known_hosts", "test-server " + read_file(folder_ / "host_key.pub"));
    folder_.write("home/.local/bin/.keep", "");
    fs::create_symlink(raystack, home() / ".local/bin/raystack");
    set_login_script("");
    set_reachable(true);
    folder_.write("sshd_config", fmt::format(R"(ListenAddress 127.0.0.1:{1}
HostKey {0}/host_key
PidFile {0}/pid
AuthorizedKeysFile {0}/key.pub
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitOpen 127.0.0.1:{1}
SetEnv HOME={0}/home CUDA_VISIBLE_DEVICES=
ForceCommand echo $PPID >>{0}/sessions; cd; . {0}/login; eval "$SSH_ORIGINAL_COMMAND"
)",
                                             root, port_));
    const fs::path wrapper =
        folder_.write("bin/ssh", fmt::format("#!/bin/sh\nexec '{}' -F '{}/config' \"$@\"\n",
                                             find_program("ssh").value().string(), root));
    fs::permissions(wrapper, fs::perms::owner_all);

    if (getuid() == 0) fs::create_directories("/run/sshd"); // where it drops its privileges
    require_success({"setsid", "--wait", daemon, "-f", folder_ / "sshd_config", "-E", folder_ / "log"});
    for (int turn = 0; !fs::exists(folder_ / "pid") || fs::is_empty(folder_ / "pid"); ++turn) {
        if (turn == 3000) throw DeviceError("sshd did not start: " + read_file(folder_ / "log"));
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    setenv("PATH", (root + "/bin:" + old_path_).c_str(), 1);
}

SshServer::~SshServer() {
    setenv("PATH", old_path_.c_str(), 1);
    pid_t id = 0;
    if (std::ifstream(folder_ / "pid") >> id) kill(id, SIGTERM);
}

void SshServer::set_login_script(std::string_view text) const {
    folder_.write("login", text);
}

std::string SshServer::cutting_command() const {
    return fmt::format(
        "{{ for id in $(cat {0}); do grep -qs sshd /proc/$id/comm && kill -9 $id; done; rm {0}; }}",
        (folder_ / "sessions").string());
}

void SshServer::cut_links() const {
    require_success({"sh", "-c", cutting_command()});
}

void SshServer::set_reachable(bool reachable) const {
    write_file(folder_ / "config",
               fmt::format(R"(Host stranger
    IdentityFile {0}/other_key
Host unknown
    HostKeyAlias nobody-knows
Host off
    Port {2}
Host far
    ProxyJump server
    RemoteCommand tmux attach
    RequestTTY force
Host * !stranger
    IdentityFile {0}/key
Host *
    HostName 127.0.0.1
    Port {1}
    HostKeyAlias test-server
    UserKnownHostsFile {0}/known_hosts
    IdentitiesOnly yes
    IdentityAgent none
    BatchMode yes
    KexAlgorithms curve25519-sha256
)",
                           folder_.path().string(), reachable ? port_ : free_port(), free_port()));
}

} // namespace raystack::test
