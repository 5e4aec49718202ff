// Memory straight from the kernel, so that an overrun faults and spares the host's heap.
#pragma once

#include <cstddef>

namespace raystack::emulate {

/// Zeroed memory that starts on a page, between two stretches that cannot be touched.
class Pages {
public:
    /// Throws std::bad_alloc. Both sizes are rounded up to whole pages.
    Pages(std::size_t size, std::size_t guard);
    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;
    ~Pages();

    char* data() const { return mapping_ + guard_; }
    std::size_t size() const { return size_; }

private:
    std::size_t size_;
    std::size_t guard_;
    char* mapping_;
};

} // namespace raystack::emulate
