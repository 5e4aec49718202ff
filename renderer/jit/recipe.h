#pragma once

#include "compile/resident_scene.h"

namespace raystack {

/// What an integrator is about to be run for.
enum class Use { Render, Probe };

/// All that decides what an integrator compiles to.
struct Recipe {
    Integrator integrator = Integrator::Path;
    SourceAsset sources; ///< of a user's
    Arithmetic arithmetic = Arithmetic::Strict;
    bool debug = false;
    std::string target;   ///< "cpu", or a GPU's architecture: "sm_90"
    bool dormant = false; ///< the probe can only flag a thread
    bool extras = true;   ///< see `has_extras`

    bool for_cpu() const { return target == "cpu"; }
    /// The integrator's file, as the user knows it.
    std::string file() const;
    std::string key() const;
};

/// Like the built-in kernels, a GPU's may have a half without the probe, which is faster to compile and to
/// run. Only strict arithmetic promises that the halves agree, so other builds capture with the code that
/// renders.
bool runs_dormant_half(const Kernel& code, Use use);

/// Throws InputError if the scene's kernel has no file, or the user has not agreed to run it.
Recipe recipe_for(const ResidentScene& scene, Use use, const std::string& target);

} // namespace raystack
