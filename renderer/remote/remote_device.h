// A device on another machine, behind the same interface as one on this.
#pragma once

#include "remote/login.h"

#include <functional>

namespace raystack::remote {

/// Over a login of its own.
std::unique_ptr<Device> open_remote_device(std::unique_ptr<Login> login);

/// Over a login that outlives it, and whose messages somebody else receives. `next_response` waits.
std::unique_ptr<Device> open_remote_device(Login& login, std::function<Response()> next_response);

} // namespace raystack::remote
