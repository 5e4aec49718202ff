#include "jit/kernel_cache.h"

#include "format/kernel_sources.h"
#include "jit/compiler.h"
#include "jit/diagnostics.h"
#include "support/cache.h"
#include "support/file.h"
#include "support/stopwatch.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

namespace fs = std::filesystem;

/// Two for each kernel. A path tracer is about a megabyte.
constexpr std::size_t most_cached_files = 512;

std::string cache_name(const Recipe& recipe, const KernelCompiler& compiler) {
    const std::string key = recipe.key(), identity = compiler.identity();
    std::vector<std::string_view> texts{key, identity};
    for (const OwnSource& source : own_sources()) texts.push_back(source.text);
    return hash_of_texts(texts) + (recipe.for_cpu() ? ".so" : ".cubin");
}

/// Removes what has gone longest unused, and what a killed build left behind.
void trim_cache(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const fs::file_time_type used = entry.last_write_time(ignored);
        if (!entry.path().filename().string().starts_with("building-"))
            files.emplace_back(used, entry.path());
        else if (!ignored && fs::file_time_type::clock::now() - used > std::chrono::hours(1))
            fs::remove_all(entry.path(), ignored);
    }
    std::ranges::sort(files, std::greater());
    for (; files.size() > most_cached_files; files.pop_back()) fs::remove(files.back().second, ignored);
}

} // namespace

CompiledKernel compile_kernel(const Recipe& recipe, const std::stop_token& stop) {
    const Stopwatch watch;
    const std::unique_ptr<KernelCompiler> compiler =
        recipe.for_cpu() ? host_compiler(recipe) : nvrtc_compiler(recipe);
    const fs::path folder = cache_folder("kernels");
    CompiledKernel compiled{.file = folder / cache_name(recipe, *compiler)};
    const fs::path log = fs::path(compiled.file).replace_extension(".log");

    BuildReport& report = compiled.report;
    report.succeeded = report.cached = mark_used(compiled.file) && mark_used(log);
    if (report.cached) {
        report.output = read_file(log);
    } else {
        KernelCompiler::Product product = compiler->compile(SourceTree(recipe, folder), stop);
        report.succeeded = !product.binary.empty();
        report.output = std::move(product.output);
        if (report.succeeded) {
            write_file(log, report.output);
            write_file(compiled.file, product.binary);
            trim_cache(folder);
        }
    }
    report.diagnostics = diagnostics_of(report.output, recipe);
    if (!report.succeeded && std::ranges::none_of(report.diagnostics, &Diagnostic::is_error))
        report.diagnostics.push_back({.file = recipe.file(), .message = "the kernel did not compile"});
    report.seconds = watch.seconds();
    return compiled;
}

} // namespace raystack
