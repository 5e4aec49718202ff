#include "shell/long_job.h"

#include "protocol/failure.h"
#include "shell/checkpoints.h"
#include "shell/flags.h"
#include "shell/progress.h"
#include "support/file.h"

#include <nlohmann/json.hpp>

#include <unistd.h>

#include <csignal>

namespace raystack::cli {
namespace {

using Conclude = std::function<ExitCode(Job&, const LongRun&)>;

const char* verb_for(Task task) {
    return task == Task::Render ? "Rendering" : "Scanning";
}

LongRun run_alone(Task task, bool wants_sums, Job& job, Checkpoints& checkpoints, const Harvest& start) {
    Work work(task, *job.device, job.scene, job.tuning, start.sums);
    LongRun run;
    const auto gather = [&]() -> const Harvest& {
        run.harvest = work.harvest();
        run.harvest.add_findings(start.findings);
        return run.harvest;
    };
    Progress progress(verb_for(task));
    for (; progress.proceed(work.schedule()); work.step()) checkpoints.save_if_due(gather);
    run.finished = work.schedule().finished();
    Render* render = work.render();
    if (render != nullptr) run.seconds = render->seconds();
    if (run.finished && render != nullptr)
        run.film = render->develop(); // on the device, so that the sums can stay there
    else if (run.finished && !wants_sums)
        (run.harvest = {.findings = work.findings()}).add_findings(start.findings);
    else
        gather();
    if (!run.finished && checkpoints.save(run.harvest)) run.checkpoint = checkpoints.path();
    return run;
}

LongRun run_together(cluster::Post& post, Task task, Job& job, Checkpoints& checkpoints, Harvest start) {
    const cluster::Bench bench{*job.device, job.source, job.scene, task, job.tuning};
    cluster::Coordinator coordinator(post, bench, std::move(start));
    Progress progress(verb_for(task));
    try {
        for (; !coordinator.finished() && progress.proceed(coordinator.progress()); coordinator.step())
            checkpoints.save_if_due([&]() -> const Harvest& { return coordinator.harvest(); });
    } catch (const Error& error) {
        protocol::Failed failed = protocol::to_failed({}, error);
        if (checkpoints.save(coordinator.harvest()))
            failed.cause += fmt::format("; --resume goes on from {}", checkpoints.path().string());
        std::rethrow_exception(protocol::to_exception(failed));
    }
    LongRun run{
        .finished = coordinator.finished(), .seconds = coordinator.seconds(), .ranks = coordinator.ranks()};
    if (!run.finished && checkpoints.save(coordinator.harvest())) run.checkpoint = checkpoints.path();
    if (!run.finished)
        job.warnings.emplace_back("the launcher ended the job: a rank died, time ran out, or it was told to");
    run.harvest = std::move(coordinator).take_harvest();
    return run;
}

/// Open MPI kills every rank as soon as one has obeyed its signal, and rank 0 needs a moment to save.
void outlive_a_signal() {
    constexpr unsigned seconds = 20;
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int /*signal*/) { alarm(seconds); });
}

ExitCode run_first(const Arguments& arguments, Task task, const Conclude& conclude, cluster::Post* post) {
    const SceneOptions& options = arguments.options;
    JobHooks hooks;
    if (post != nullptr) {
        hooks = {
            [&] { return cluster::open_rank_device(post->place(), options.device, options.cpu_threads); },
            [&](const Scene& scene) { cluster::brief_ranks(*post, task, scene, tuning_of(arguments)); }};
    }
    if (arguments.output) require_writable(*arguments.output);
    Job job = prepare_job(arguments, {use_of(task)}, hooks);
    const Settings& settings = job.source.settings;

    Checkpoints checkpoints(arguments, task, job);
    Harvest start = checkpoints.start();
    std::uint64_t earlier_rays = 0;
    for (const FilmPixel& pixel : start.sums.pixels) earlier_rays += pixel.rays;
    LongRun run = post != nullptr ? run_together(*post, task, job, checkpoints, std::move(start))
                                  : run_alone(task, arguments.find.outliers, job, checkpoints, start);
    run.earlier_rays = earlier_rays;
    const Sums& sums = run.harvest.sums;
    run.samples = run.finished ? settings.spp
                               : std::ranges::min(sums.unfinished(settings.spp), {}, &Tile::samples).samples;
    if (task == Task::Render && !run.film) {
        run.film = sums.develop();
        run.film->image = in_frame(std::move(run.film->image), sums.window, settings);
    }
    if (!run.finished) {
        const std::string resumption =
            run.checkpoint ? "; --resume goes on from " + run.checkpoint->string() : "";
        job.warnings.push_back(fmt::format("interrupted after {:.0f}% of {} samples a pixel{}",
                                           std::floor(100 * sums.share_of(settings.spp)), settings.spp,
                                           resumption));
    }
    const ExitCode code = conclude(job, run);
    if (run.finished) checkpoints.remove();
    return run.finished ? code : Interrupted;
}

} // namespace

void add_long_job_flags(CLI::App& command, LongJobArguments& flags) {
    const char* group = "A long job";
    command
        .add_flag("--resume", flags.resume, "Go on from the checkpoint, to the same bits as an unbroken run")
        ->group(group);
    add_text(command, "--checkpoint", "FILE",
             command.get_name() == "render"
                 ? "Where it is kept (the output's name, and .rcheckpoint)"
                 : "Keep one there (with --mpi or --remote, SCENE.scan.rcheckpoint)",
             [&flags](const std::string& text) { flags.checkpoint = text; })
        ->group(group);
    add_text(command, "--checkpoint-every", "SECONDS", "How often it is written (60)",
             [&flags](const std::string& text) {
                 flags.checkpoint_seconds = parse_number("--checkpoint-every", text);
                 if (flags.checkpoint_seconds < 0) throw InputError("--checkpoint-every cannot be negative");
             })
        ->group(group);
    command.add_flag("--mpi", flags.mpi, "Under mpirun or srun: share out tiles among the ranks")
        ->excludes("--remote")
        ->group(group);
}

std::string LongRun::devices(const Job& job) const {
    if (ranks.size() < 2) return fmt::format("{} ({})", job.device->kind(), job.device->name());
    const auto on_cpu = std::ranges::count(ranks, "cpu", &cluster::Ready::device);
    return fmt::format("{} ranks ({} cuda, {} cpu)", ranks.size(), std::ssize(ranks) - on_cpu, on_cpu);
}

void LongRun::add_to(Json& report) const {
    report["checkpoint"] = checkpoint ? Json(checkpoint->string()) : Json();
    for (const cluster::Coordinator::Rank& rank : ranks) {
        report["ranks"].push_back({{"node", rank.node},
                                   {"device", rank.device},
                                   {"device_name", rank.device_name},
                                   {"pixels", rank.pixels},
                                   {"seconds", rank.seconds}});
    }
}

ExitCode run_long_job(const Arguments& arguments, Task task, const Conclude& conclude) {
    if (!arguments.long_job.mpi) return run_first(arguments, task, conclude, nullptr);
    const std::unique_ptr<cluster::Post> post(cluster::load_mpi()());
    if (post->place().rank != 0) {
        outlive_a_signal();
        const bool is_sound =
            cluster::work_for_coordinator(*post, arguments.options.device, arguments.options.cpu_threads);
        post->leave();
        if (!is_sound) std::_Exit(Done); // rank 0 reports it, and CUDA's tidying might wait for a hung kernel
        return Done;
    }
    const auto part_company = [&] {
        if (was_interrupted()) return; // the others have had the same signal, and one may be dead
        cluster::dismiss_ranks(*post);
        post->leave();
    };
    try {
        const ExitCode code = run_first(arguments, task, conclude, post.get());
        part_company();
        return code;
    } catch (...) {
        part_company();
        throw;
    }
}

} // namespace raystack::cli
