// A stack for one emulated thread, and switching to and from it.
#pragma once

#include "pages.h"

#include <boost/context/detail/fcontext.hpp>

namespace raystack::emulate {

/// Built on Boost.Context's lowest layer: its `fiber` unwinds a stack that is given up, and a kernel that has
/// faulted cannot be unwound.
class Fibre {
public:
    /// Must not return.
    using Entry = void (*)();

    /// `number` staggers the stacks' tops, which would otherwise all compete for the same cache lines.
    Fibre(Entry entry, std::size_t number);

    /// Runs the fibre until it suspends.
    void resume();

    /// Called on the fibre. Returns at the next resume.
    void suspend();

    /// Called on the fibre, or in a signal handler that interrupted it. It then needs a restart.
    [[noreturn]] void abandon();

    /// Forgets the frames on the stack, so that the next resume starts at the entry.
    void restart();

private:
    static void start(boost::context::detail::transfer_t from);

    Entry entry_;
    std::size_t stagger_;
    Pages stack_;
    boost::context::detail::fcontext_t own_ = nullptr;
    boost::context::detail::fcontext_t caller_ = nullptr;
    const void* caller_stack_ = nullptr;
    std::size_t caller_stack_size_ = 0;
};

} // namespace raystack::emulate
