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

/// Throws InputError if the scene's kernel has no file, or the user has not agreed to run it.
Recipe recipe_for(const ResidentScene& scene, Use use, const std::string& target);

} // namespace raystack
