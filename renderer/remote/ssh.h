#pragma once

#include "remote/address.h"

#include <thread>
#include <vector>

namespace raystack::remote {

/// The user's own `ssh`, running `raystack serve --link` on a host. What it prints on standard error goes to
/// ours. It ends with this object, or with the thread that made it.
class Ssh {
public:
    /// Returns once the login is done, however long the user takes over a password. Throws as `explain_end`.
    explicit Ssh(Address address);
    Ssh(const Ssh&) = delete;
    Ssh& operator=(const Ssh&) = delete;

    int input() const { return from_.fd; }
    int output() const { return to_.fd; }

    /// About the login.
    const std::vector<std::string>& warnings() const { return warnings_; }

    /// Waits a moment for it to end by itself, and gives its exit code.
    int await_end();

    /// For when its output has ended. Throws LinkDown if the network is to blame, and otherwise a DeviceError
    /// that says what to do.
    [[noreturn]] void explain_end(bool was_working);

private:
    struct Descriptor {
        Descriptor() = default;
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor();
        int fd = -1;
    };
    struct Child {
        Child() = default;
        Child(const Child&) = delete;
        Child& operator=(const Child&) = delete;
        ~Child();
        int id = 0; ///< 0 once it is reaped
    };

    void start();
    void skip_banner();
    void pass_errors_on(const std::stop_token& stop);

    Address address_;
    Descriptor to_, from_, errors_;
    Child child_;
    int exit_code_ = 255;
    std::string banner_;
    std::string last_errors_; ///< the error thread's, until it has ended
    std::vector<std::string> warnings_;
    std::jthread error_reader_;
};

} // namespace raystack::remote
