#include "probe/choice.h"

#include "analysis/samples.h"
#include "capture/journal.h"
#include "report/text_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace raystack::cli {
namespace {

bool is_named(const LaunchShape& launch, const std::string& kernel) {
    return probe::Request{.kernel = kernel}.names(launch.site.name);
}

bool fails_at(const Finding& finding, const Site& place) {
    return finding.kind == FindingKind::CheckFailed && finding.site.line == place.line &&
           (place.file.empty() || ("/" + finding.site.file).ends_with("/" + place.file) ||
            place.file.ends_with("/" + finding.site.file));
}

std::uint64_t size_of(const Extent& extent) {
    return std::uint64_t{extent[0]} * extent[1] * extent[2];
}

std::uint64_t threads_in(const LaunchShape& launch) {
    return size_of(launch.grid) * size_of(launch.block);
}

/// "shade (3 launches of up to 4096 threads), host code".
std::string inventory_of(const Capture& capture) {
    std::map<std::string, std::pair<std::size_t, std::uint64_t>> kernels;
    for (const LaunchShape& launch : capture.launches) {
        auto& [count, threads] = kernels[launch.site.name];
        ++count;
        threads = std::max(threads, threads_in(launch));
    }
    std::vector<std::string> parts;
    for (const auto& [name, use] : kernels) {
        const auto& [count, threads] = use;
        const std::string launches = count == 1 ? "1 launch of" : fmt::format("{} launches of up to", count);
        parts.push_back(name == "host"
                            ? "host code"
                            : fmt::format("{} ({} {})", name, launches, counted(threads, "thread")));
    }
    return parts.empty() ? "the program launched nothing through RS_LAUNCH"
                         : fmt::format("the program ran {}", fmt::join(parts, ", "));
}

/// What the request names and the launches do not have; empty if nothing.
std::string lacking(const Request& request, const Capture& capture) {
    std::vector<LaunchShape> launches = capture.launches;
    if (request.kernel) {
        std::erase_if(launches,
                      [&](const LaunchShape& launch) { return !is_named(launch, *request.kernel); });
        if (launches.empty() && request.kernel == "host") return "host code recorded nothing";
        if (launches.empty()) return fmt::format(R"(there is no kernel "{}")", *request.kernel);
    }
    if (request.launch) {
        if (request.kernel != "host")
            std::erase_if(launches, [](const LaunchShape& launch) { return is_host_code(launch); });
        if (*request.launch >= std::ssize(launches))
            return fmt::format("there is no launch {}, counting from 0", *request.launch);
        launches = {LaunchShape(launches[*request.launch])};
    }
    if (request.pixel) {
        return fmt::format(
            "nothing was recorded for pixel {},{}: it is outside the image, or the kernel lacks "
            "RS_PIXEL(x, y) before its watches",
            request.pixel->x, request.pixel->y);
    }
    const auto has_it = [&](const LaunchShape& launch) {
        const std::uint64_t warps = size_of(launch.grid) * ((size_of(launch.block) + 31) / 32);
        return request.warp ? *request.warp < warps : *request.thread < threads_in(launch);
    };
    if (!(request.thread || request.warp) || std::ranges::any_of(launches, has_it)) return "";
    return request.warp ? fmt::format("there is no warp {}", *request.warp)
                        : fmt::format("there is no thread {}", *request.thread);
}

/// Whether the second run has the scan's finding, in the thread that was chosen for it.
bool recurs(const Finding& first, const Capture& capture) {
    Capture chosen{.launches = capture.launches, .sites = capture.sites, .tracks = capture.tracks};
    const auto same = [&](const Finding& finding) {
        return finding.kind == first.kind && finding.site.line == first.site.line;
    };
    const bool of_one_thread =
        first.index && first.kind != FindingKind::Race && first.kind != FindingKind::ShapeDependent;
    return std::ranges::any_of(findings_of(of_one_thread ? chosen : capture), same);
}

} // namespace

Request request_for(const Finding& finding, const Capture& capture, Request base) {
    base.scan = false;
    base.terms.reset();
    base.thread = base.warp = std::nullopt;
    base.pixel = finding.pixel;
    base.kernel.reset();
    base.launch.reset();
    if (finding.pixel) return base;

    base.thread = finding.index;
    const auto same = [&](const LaunchShape& launch) { return is_named(launch, finding.kernel); };
    if (finding.kernel != "host" && std::ranges::count_if(capture.launches, same) > 1) {
        base.launch = static_cast<int>(finding.thread.launch);
    } else if (finding.kernel == "host" || capture.launches.size() > 1) {
        base.kernel = finding.kernel;
    }
    return base;
}

Run run_chosen(const Runner& runner, const Request& request) {
    const std::optional<Site>& check = runner.arguments.first_failing;
    if (!runner.arguments.first_finding && !check) return runner.run(request);

    Request nobody = request;
    nobody.scan = true;
    Run scan = runner.run(nobody);
    if (scan.ending.interrupted || !scan.reached_probe) return scan;
    const std::vector<Finding> findings = findings_of(scan.capture);
    const auto first = std::ranges::find_if(findings, [&](const Finding& finding) {
        return check ? fails_at(finding, *check) : finding.pixel || finding.index;
    });
    if (first == findings.end()) {
        const std::string what =
            check ? fmt::format("no check fails at line {}", check->line) : "no thread has a finding";
        add_warning(scan.capture, what + ", so none was captured");
        return scan;
    }

    Run run = runner.run(request_for(*first, scan.capture, request));
    if (!recurs(*first, run.capture)) {
        add_warning(run.capture,
                    fmt::format("the finding at {} ({}) did not recur at {} in the second run: it depends on "
                                "timing, or on input that changes",
                                short_place(first->site), first->message, flags_of(run.request)));
    }
    return run;
}

std::optional<InputError> find_mismatch(const Run& run) {
    if (!run.reached_probe) {
        return InputError("the program never reached the probe: include <raystack/probe.h>, launch with "
                          "RS_LAUNCH(kernel, grid, block, arguments), and build without RAYSTACK_DISABLE");
    }
    if (!run.capture.tracks.empty()) return {};
    const std::string cause = lacking(run.request, run.capture);
    if (cause.empty()) return {};
    return InputError(cause + "; " + inventory_of(run.capture));
}

} // namespace raystack::cli
