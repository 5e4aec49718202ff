#include "jit/modules.h"

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

constexpr std::size_t most_loaded = 8;

} // namespace

Modules::~Modules() {
    for (const Entry& entry : entries_) entry.stop.request_stop();
}

std::optional<BuildReport> Modules::build(const ResidentScene& scene, Use use, double patience) {
    const Entry& entry = entry_for(recipe_for(scene, use, target_));
    return finish(patience) ? std::optional(entry.report) : std::nullopt;
}

Module& Modules::ready(const ResidentScene& scene, Use use) {
    const Entry& entry = entry_for(recipe_for(scene, use, target_));
    finish(infinite());
    if (!entry.module) throw BuildError(entry.report);
    entry.module->set_values(scene.code.values);
    return *entry.module;
}

Modules::Entry& Modules::entry_for(Recipe recipe) {
    const auto known = std::ranges::find_if(entries_, [key = recipe.key()](const Entry& entry) {
        return !entry.stop.stop_requested() && entry.recipe.key() == key;
    });
    if (known != entries_.end()) {
        entries_.splice(entries_.begin(), entries_, known);
        return entries_.front();
    }

    // Dropping an entry waits for its compiler, so one that is overtaken is told to stop, and goes later.
    std::size_t place = 0;
    for (const Entry& entry : entries_) {
        const bool overtaken = entry.compiling.valid() && recipe.sources &&
                               entry.recipe.file() == recipe.file() &&
                               entry.recipe.sources->hash != recipe.sources->hash;
        if (overtaken || ++place >= most_loaded) entry.stop.request_stop();
    }
    entries_.remove_if([](const Entry& entry) {
        return entry.stop.stop_requested() &&
               (!entry.compiling.valid() ||
                entry.compiling.wait_for(std::chrono::seconds(0)) == std::future_status::ready);
    });
    Entry& entry = entries_.emplace_front(Entry{std::move(recipe)});
    entry.compiling = std::async(std::launch::async, compile_kernel, entry.recipe, entry.stop.get_token());
    return entry;
}

bool Modules::finish(double patience) {
    Entry& entry = entries_.front();
    if (!entry.compiling.valid()) return true;
    if (std::isfinite(patience) &&
        entry.compiling.wait_for(std::chrono::duration<double>(patience)) != std::future_status::ready)
        return false;
    try {
        const CompiledKernel compiled = entry.compiling.get();
        entry.report = compiled.report;
        if (!entry.report.succeeded) return true;
        entry.module = load_(compiled);
        entry.report.parameters = entry.module->parameters();
    } catch (const InputError& error) {
        entry.report.succeeded = false;
        entry.report.diagnostics.push_back(
            {.file = error.file().empty() ? entry.recipe.file() : error.file().string(),
             .message = error.cause()});
    } catch (...) {
        entries_.pop_front(); // a compiler may be installed by the next time
        throw;
    }
    return true;
}

} // namespace raystack
