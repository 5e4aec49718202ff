#pragma once

#include "device/device.h"
#include "worker/connection.h"

namespace raystack {

/// Works for an editor over these file descriptors, until it closes its end. `device` is as --device takes
/// it. Throws DeviceError if the device or the protocol fails.
void serve(int input, int output, const std::string& device, int cpu_threads);

/// The same, over any connection, once it has said Hello.
void serve(Connection& connection, Device& device);

protocol::Hello hello_from(const Device& device);

} // namespace raystack
