#pragma once

#include "jit/kernel_cache.h"
#include "jit/module.h"

#include <functional>
#include <future>
#include <list>

namespace raystack {

/// The integrators that one device has loaded, or is waiting for. They are compiled on other threads.
class Modules {
public:
    /// Throws InputError if the kernel is at fault.
    using Load = std::function<std::unique_ptr<Module>(const CompiledKernel&)>;

    /// `target` is as in Recipe.
    Modules(std::string target, Load load) : target_(std::move(target)), load_(std::move(load)) {}
    Modules(const Modules&) = delete;
    Modules& operator=(const Modules&) = delete;
    ~Modules();

    /// See Device::build.
    std::optional<BuildReport> build(const ResidentScene& scene, Use use, double patience);

    /// Waits for the scene's integrator, and gives it the scene's values. It stays valid until the next call
    /// of either function. Throws BuildError.
    Module& ready(const ResidentScene& scene, Use use);

private:
    struct Entry {
        Recipe recipe;
        std::stop_source stop;
        std::future<CompiledKernel> compiling; ///< valid until it has given the next two
        BuildReport report;
        std::unique_ptr<Module> module;
    };

    /// Brings it to the front, starting it if it is new.
    Entry& entry_for(Recipe recipe);
    /// Of the front entry. False if it is still being compiled after that many seconds.
    bool finish(double patience);

    std::string target_;
    Load load_;
    std::list<Entry> entries_; ///< the most recently used first
};

} // namespace raystack
