#include "protocol/failure.h"

#include "support/error.h"

namespace raystack::protocol {

Failed to_failed(Channel channel, const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return {channel, "out of memory"};
    const auto* known = dynamic_cast<const Error*>(&error);
    if (known == nullptr) return {channel, error.what()};
    Failed failed{channel, known->cause(), known->file(), known->line()};
    if (dynamic_cast<const InputError*>(known) != nullptr) failed.trouble = Trouble::Input;
    if (dynamic_cast<const OutOfMemory*>(known) != nullptr) failed.trouble = Trouble::OutOfMemory;
    if (dynamic_cast<const LinkDown*>(known) != nullptr) failed.trouble = Trouble::LinkDown;
    return failed;
}

std::exception_ptr to_exception(const Failed& failed) {
    const auto& [channel, cause, file, line, trouble] = failed;
    switch (trouble) {
    case Trouble::Input: return std::make_exception_ptr(InputError(cause, file, line));
    case Trouble::OutOfMemory: return std::make_exception_ptr(OutOfMemory(cause, file, line));
    case Trouble::LinkDown: return std::make_exception_ptr(LinkDown(cause, file, line));
    case Trouble::Device: break;
    }
    return std::make_exception_ptr(DeviceError(cause, file, line));
}

} // namespace raystack::protocol
