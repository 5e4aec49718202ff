// The two ways in which an integrator keeps a render from going on.
#pragma once

#include "protocol/messages.h"
#include "worker/analysed_capture.h"
#include "worker/failure.h"

namespace raystack::gui {

/// The integrator hung or crashed.
struct Fault {
    Failure failure;       ///< a DeviceError
    SharedCapture capture; ///< of the sample up to the fault; null if there is none
};

Fault fault_of(const protocol::Faulted& message);

/// The build's first error, as an InputError.
Failure failure_of(const BuildReport& report);

} // namespace raystack::gui
