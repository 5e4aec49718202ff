#pragma once

#include "capture/recording.h"
#include "compile/resident_scene.h"
#include "device/launch.h"
#include "support/error.h"

#include <fmt/core.h>

namespace raystack {

/// An integrator that was compiled at run time hung or crashed. A GPU is then of no more use to the process,
/// and on the CPU any memory may have been overwritten, so the process should report it and end.
class KernelFault : public DeviceError {
public:
    struct Circumstances {
        Settings settings;
        Kernel code;
        Launch launch;
        Rect active;         ///< the part of the launch that ran
        bool on_gpu = false; ///< which does not say what thread it was
        Recording recording; ///< of the CPU, if the probe was armed
    };

    /// The deed of one that was stopped.
    static std::string endless(float time_limit) {
        return fmt::format("{}, or needs more than the time limit of {:g} s", loops, time_limit);
    }
    bool hung() const { return cause().find(loops) != std::string::npos; }

    /// `deed` continues the sentence "The kernel ...".
    KernelFault(const std::string& deed, Circumstances where)
        : DeviceError(std::string(subject) + deed,
                      where.settings.integrator == Integrator::Kernel ? where.code.file : ""),
          where_(std::make_shared<Circumstances>(std::move(where))) {}

    std::string deed() const { return cause().substr(subject.size()); }

    /// On the CPU, `active` is the pixel and the launch has the one sample.
    Circumstances& where() const { return *where_; }

private:
    static constexpr std::string_view subject = "the kernel ";
    static constexpr std::string_view loops = "is in an endless loop";

    std::shared_ptr<Circumstances> where_;
};

} // namespace raystack
