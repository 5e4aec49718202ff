// An exception on its way to another process.
#pragma once

#include "protocol/messages.h"

#include <exception>

namespace raystack::protocol {

Failed to_failed(Channel channel, const std::exception& error);

/// An error of the class that `trouble` names.
std::exception_ptr to_exception(const Failed& failed);

} // namespace raystack::protocol
