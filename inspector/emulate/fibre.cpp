#include "fibre.h"

#include "device_limits.h"

// AddressSanitizer must be told of each switch. These are null in a program built without it.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** saved, const void* stack, std::size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* saved, const void** stack, std::size_t* size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* start, std::size_t size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace raystack::emulate {
namespace {

namespace context = boost::context::detail;

// The host's frames are larger than a GPU's. Only the pages that are touched cost memory.
constexpr std::size_t stack_size = 2 * max_stack_bytes;

bool sanitized() {
    return __sanitizer_start_switch_fiber != nullptr;
}

} // namespace

// The guard is wide enough that no frame which a GPU allows can step over it.
Fibre::Fibre(Entry entry, std::size_t number)
    : entry_(entry), stagger_(number * 320 % 4096), stack_(stack_size, max_stack_bytes) {
    restart();
}

void Fibre::restart() {
    if (__asan_unpoison_memory_region != nullptr) __asan_unpoison_memory_region(stack_.data(), stack_.size());
    const std::size_t size = stack_.size() - stagger_;
    own_ = context::make_fcontext(stack_.data() + size, size, start);
}

void Fibre::start(context::transfer_t from) {
    Fibre& fibre = *static_cast<Fibre*>(from.data);
    fibre.caller_ = from.fctx;
    if (sanitized())
        __sanitizer_finish_switch_fiber(nullptr, &fibre.caller_stack_, &fibre.caller_stack_size_);
    fibre.entry_();
}

void Fibre::resume() {
    void* saved = nullptr;
    if (sanitized()) __sanitizer_start_switch_fiber(&saved, stack_.data(), stack_.size());
    own_ = context::jump_fcontext(own_, this).fctx;
    if (sanitized()) __sanitizer_finish_switch_fiber(saved, nullptr, nullptr);
}

void Fibre::suspend() {
    void* saved = nullptr;
    if (sanitized()) __sanitizer_start_switch_fiber(&saved, caller_stack_, caller_stack_size_);
    caller_ = context::jump_fcontext(caller_, nullptr).fctx;
    if (sanitized()) __sanitizer_finish_switch_fiber(saved, &caller_stack_, &caller_stack_size_);
}

void Fibre::abandon() {
    if (sanitized()) __sanitizer_start_switch_fiber(nullptr, caller_stack_, caller_stack_size_);
    context::jump_fcontext(caller_, nullptr);
    __builtin_trap();
}

} // namespace raystack::emulate
