#include "jit/recipe.h"

#include "support/error.h"

#include <raystack/kernel/context.h>

#include <fmt/core.h>

namespace raystack {

std::string Recipe::file() const {
    if (sources) return sources->data.files.front().path;
    return integrator == Integrator::Path ? "renderer/integrators/path.cu"
                                          : "renderer/integrators/whitted.cu";
}

std::string Recipe::key() const {
    return fmt::format("{} {} {} {} {} {}", sources ? sources->hash : file(), static_cast<int>(arithmetic),
                       debug, target, dormant, extras);
}

bool runs_dormant_half(const Kernel& code, Use use) {
    return use == Use::Render && code.arithmetic == Arithmetic::Strict && !code.debug;
}

Recipe recipe_for(const ResidentScene& scene, Use use, const std::string& target) {
    const Kernel& code = scene.code;
    Recipe recipe{scene.settings.integrator, {}, code.arithmetic, code.debug, target};
    if (recipe.integrator == Integrator::Kernel) {
        if (code.file.empty())
            throw InputError("the integrator is a kernel, but no file is named; give --integrator FILE.cu");
        if (!code.allowed || !code.asset)
            throw InputError("the scene asks to run this kernel, which is code; if you trust it, give "
                             "--allow-kernel, and otherwise --integrator path",
                             code.file);
        recipe.sources = code.asset;
    }
    if (!recipe.for_cpu() && runs_dormant_half(code, use)) {
        recipe.dormant = true;
        recipe.extras = has_extras(scene.view);
    }
    return recipe;
}

} // namespace raystack
