// Something that runs kernels. Every device gives the same bits for the same work.
#pragma once

#include "capture/recording.h"
#include "compile/resident_scene.h"
#include "device/launch.h"
#include "image/image.h"
#include "jit/build_report.h"
#include "jit/recipe.h"
#include "support/stopwatch.h"

#include <span>

namespace raystack {

struct FilmPixel;
struct Gaze;
struct SightPixel;

struct Developed {
    Image image; ///< of the film's window
    std::uint64_t rays = 0;
    std::uint64_t flagged = 0; ///< pixels with a failed check or a bad sample
};

/// The running sums of a window of the frame. A launch's threads outside the window return at once, so a
/// film of one pixel replays that pixel with the blocks and threads of the whole frame.
/// Each call returns when the device is done, and throws DeviceError if it fails: KernelFault, if an
/// integrator that was compiled at run time is to blame. Such an integrator is waited for, and BuildError is
/// thrown if it does not compile.
class Film {
public:
    virtual ~Film() = default;

    /// Adds the launch's samples, with the probe dormant.
    virtual void expose(const ResidentScene& scene, const Launch& launch) = 0;

    /// The same, with the probe armed as `control` says; the device supplies its buffers. Records
    /// give their launch as an index into `launches`.
    virtual Recording expose(const ResidentScene& scene, std::span<const Launch> launches,
                             const probe::Control& control) = 0;

    /// Each pixel's mean, given that it holds that many samples.
    virtual Developed develop(int samples) = 0;

    /// The sums themselves, row by row.
    virtual std::vector<FilmPixel> sums() = 0;
    /// Replaces them all.
    virtual void restore(std::span<const FilmPixel> sums) = 0;
};

/// Must outlive its films and its scenes. One thread at a time uses a device and its films.
class Device : public Memory {
public:
    /// "cpu" or "cuda".
    virtual std::string kind() const = 0;
    /// "NVIDIA H100 80GB HBM3", or "16 threads".
    virtual std::string name() const = 0;
    /// Why `DeviceChoice::Auto` gave the CPU; otherwise empty.
    virtual std::string why_not_cuda() const { return {}; }
    /// What the source paths of its built-in kernels start with.
    virtual std::string source_root() const;

    /// The device's own share of the time since `watch` was started for one launch or look. That of a device
    /// on another machine leaves the network out.
    virtual double busy_seconds(const Stopwatch& watch) const { return watch.seconds(); }

    /// A black film.
    virtual std::unique_ptr<Film> make_film(Rect window) = 0;

    /// Traces one ray for each pixel of `area`, row by row.
    virtual std::vector<SightPixel> look(const ResidentScene& scene, const Gaze& gaze, Rect area) = 0;

    /// For a scene that `needs_compiling`: starts on its integrator in the background, unless that is under
    /// way or done, and says how it went if it ends within `patience` seconds. Throws InputError if the
    /// kernel is not allowed, and DeviceError if there is no compiler.
    virtual std::optional<BuildReport> build(const ResidentScene& scene, Use use, double patience) = 0;

    /// Throws OutOfMemory, with what the whole scene needs, if it does not fit.
    virtual std::shared_ptr<const ResidentScene> load(const Scene& scene) {
        return compile_scene(scene, assets_);
    }

private:
    AssetCache assets_{*this};
};

enum class DeviceChoice { Auto, Cpu, Cuda };

/// `Auto` is CUDA if it works, and otherwise the CPU. `cpu_threads` 0 means all. Throws DeviceError if
/// `Cuda` cannot be had, saying why.
std::unique_ptr<Device> open_device(DeviceChoice choice, int cpu_threads = 0, int card = 0);

/// The same, by a name that --device takes: "auto", "cpu", "cuda" or "cuda:1".
std::unique_ptr<Device> open_named_device(std::string_view name, int cpu_threads = 0);

struct Card {
    std::string name;
    int major = 0, minor = 0; ///< of its compute capability
    std::uint64_t bytes = 0;
};

/// In CUDA's order. Empty where CUDA does not work.
std::vector<Card> cuda_cards();

/// As CUDA gives them: 13000 is 13.0. 0 if there is no driver, or this build has no CUDA.
struct CudaVersions {
    int driver = 0;
    int runtime = 0;
};
CudaVersions cuda_versions();

} // namespace raystack
