#include "shared_memory.h"

#include "per_thread.h"

#include <raystack/emulate/launch.h>

#include <link.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace raystack::emulate {
namespace {

class ThreadStorage {
public:
    bool holds(const void* address) {
        if (listed(address)) return true;
        if (complete_) return false;
        blocks_.clear();
        complete_ = true;
        dl_iterate_phdr(add_module, this);
        return listed(address);
    }

    void expire() { complete_ = false; }

private:
    struct Block {
        std::uintptr_t start;
        std::size_t size;
    };

    bool listed(const void* address) const {
        return std::any_of(blocks_.begin(), blocks_.end(), [&](const Block& block) {
            return reinterpret_cast<std::uintptr_t>(address) - block.start < block.size;
        });
    }

    static int add_module(dl_phdr_info* module, std::size_t, void* self) {
        ThreadStorage& storage = *static_cast<ThreadStorage*>(self);
        for (int i = 0; i < module->dlpi_phnum; ++i) {
            if (module->dlpi_phdr[i].p_type != PT_TLS) continue;
            // A module from dlopen gets its block only when this thread first uses it.
            if (module->dlpi_tls_data == nullptr)
                storage.complete_ = false;
            else
                storage.blocks_.push_back(
                    {reinterpret_cast<std::uintptr_t>(module->dlpi_tls_data), module->dlpi_phdr[i].p_memsz});
        }
        return 0;
    }

    std::vector<Block> blocks_;
    bool complete_ = false;
};

} // namespace

bool is_shared(const void* address) {
    return per_thread<ThreadStorage>().holds(address);
}

void look_for_shared_memory_again() {
    per_thread<ThreadStorage>().expire();
}

} // namespace raystack::emulate
