#include "worker/fault.h"

#include "capture/capture_file.h"
#include "support/error.h"

#include <algorithm>

namespace raystack::gui {

Fault fault_of(const protocol::Faulted& message) {
    return {std::make_exception_ptr(DeviceError(message.cause, message.file, message.line)),
            message.capture.empty() ? nullptr : analyse(decode_capture(message.capture))};
}

Failure failure_of(const BuildReport& report) {
    const auto error = std::ranges::find(report.diagnostics, true, &Diagnostic::is_error);
    if (error == report.diagnostics.end())
        return std::make_exception_ptr(InputError("the integrator did not compile"));
    return std::make_exception_ptr(
        InputError(error->message, error->file, error->line > 0 ? std::optional(error->line) : std::nullopt));
}

} // namespace raystack::gui
