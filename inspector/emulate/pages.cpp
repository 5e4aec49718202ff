#include "pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

namespace raystack::emulate {
namespace {

std::size_t whole_pages(std::size_t size) {
    if (size > SIZE_MAX / 4) throw std::bad_alloc();
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    return (size + page - 1) / page * page;
}

} // namespace

Pages::Pages(std::size_t size, std::size_t guard) : size_(whole_pages(size)), guard_(whole_pages(guard)) {
    void* mapping = mmap(nullptr, size_ + 2 * guard_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    mapping_ = static_cast<char*>(mapping);
    if (mprotect(data(), size_, PROT_READ | PROT_WRITE) != 0) {
        munmap(mapping_, size_ + 2 * guard_);
        throw std::bad_alloc();
    }
}

Pages::~Pages() {
    munmap(mapping_, size_ + 2 * guard_);
}

} // namespace raystack::emulate
