#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <ctime>
#include <fstream>

namespace raystack::test {

/// While it lives, the process may take only so much more memory, and a minute more of the processor.
class ResourceCap {
public:
    explicit ResourceCap(std::uint64_t megabytes) {
        std::uint64_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        memory_ = lower(RLIMIT_AS, pages * getpagesize() + (megabytes << 20));
        time_ = lower(RLIMIT_CPU, std::clock() / CLOCKS_PER_SEC + 60);
    }
    ResourceCap(const ResourceCap&) = delete;
    ResourceCap& operator=(const ResourceCap&) = delete;
    ~ResourceCap() {
        setrlimit(RLIMIT_AS, &memory_);
        setrlimit(RLIMIT_CPU, &time_);
    }

private:
    /// Returns the limit as it was.
    static rlimit lower(int resource, rlim_t value) {
        rlimit usual{};
        getrlimit(resource, &usual);
        const rlimit lowered{value, usual.rlim_max};
        setrlimit(resource, &lowered);
        return usual;
    }

    rlimit memory_{};
    rlimit time_{};
};

} // namespace raystack::test
