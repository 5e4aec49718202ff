#pragma once

#include "capture/recording.h"

#include <memory>

namespace raystack {

/// A debug buffer in host memory, for code that runs on the CPU.
class HostBuffer {
public:
    /// `control` gives the mode, the choice of pixel and samples, and the capacities.
    explicit HostBuffer(const probe::Control& control);

    /// That, pointing at this buffer. Storing it in `probe::host_thread` arms a thread.
    const probe::Control& control() const { return control_; }

    /// Call it once the threads are done.
    Recording read() const;

private:
    std::unique_ptr<probe::Tables> tables_;
    std::unique_ptr<probe::Site[]> sites_;
    std::unique_ptr<probe::Record[]> records_;
    probe::Control control_;
};

} // namespace raystack
