// Arms the probe around each launch, and collects what it wrote.
#pragma once

#include <raystack/probe/host/buffers.h>
#include <raystack/probe/host/shapes.h>

#include <csignal>
#include <mutex>

namespace raystack::probe {

/// All streams and host threads share one control, so launches take turns while a capture is made.
class Launcher {
public:
    explicit Launcher(Session& session) : session_(session) {
        session.end_frame = [this] { end_frame(); };
    }

    void launch(Origin origin, const Geometry& geometry, const Starter& start,
                const std::function<void(ArgumentMemory&)>& list_arguments) {
        const std::lock_guard<std::recursive_mutex> lock(mutex_);
        if (awaits_collect_) return start(geometry); // part of what was armed
        if (Target::is_recording_graph(geometry.stream)) {
            session_.journal.warn_once(std::string(origin.name) +
                                       " went into a graph; put arm and collect around the graph's launch");
            return start(geometry);
        }
        if (!open(origin, geometry, geometry.threads())) return start(geometry);

        const Request& request = session_.request;
        ArgumentMemory memory;
        if (request.outputs || (request.orders && in_question_)) list_arguments(memory);
        std::optional<Repeats> repeats;
        if (request.orders && in_question_ && !memory.arrays().empty()) repeats.emplace(memory);
        if (request.orders && in_question_ && !repeats)
            session_.journal.warn_once(std::string(origin.name) +
                                       " was not repeated in other shapes: it takes no Tracked array");

        buffers_->target().arm(control_);
        const cudaError_t before = cudaPeekAtLastError();
        start(geometry);
        const cudaError_t refusal = cudaPeekAtLastError();
        if (!close(refusal != before ? cudaGetErrorString(refusal) : "")) return;

        std::vector<HistoryHead> moved;
        if (repeats)
            moved = repeats->run(session_, buffers_->target(), control_, geometry, start, origin.name, told_);
        buffers_->deliver_histories(control_.launch, moved);
        if (request.outputs) deliver_outputs(memory);
    }

    Control arm(Origin origin, U64 threads) {
        mutex_.lock();
        if (!open(origin, Geometry{dim3(0, 0, 0), dim3(0, 0, 0)}, threads)) {
            mutex_.unlock();
            return {};
        }
        control_.wants_shape = awaits_collect_ = true;
        guard_against_early_end();
        buffers_->target().arm(control_);
        return control_;
    }

    void collect() {
        const std::lock_guard<std::recursive_mutex> lock(mutex_);
        if (!awaits_collect_) return;
        awaits_collect_ = false;
        std::signal(SIGABRT, on_abort_);
        if (close("")) buffers_->deliver_histories(control_.launch, {});
        mutex_.unlock();
    }

private:
    /// Launches keep their numbers, by which the device tells fresh records from stale ones.
    void end_frame() {
        const std::unique_lock<std::recursive_mutex> lock(mutex_, std::try_to_lock);
        if (!lock.owns_lock() || awaits_collect_ || has_failed_) return;
        for (const auto& entry : by_device_)
            if (entry.second->target().is_alive()) entry.second->forget_findings();
        named_ = 0;
        told_.clear();
        session_.next_frame(launches_);
    }

    /// A program that sees its kernel fail usually exits, throws or aborts before it comes to `collect`.
    void guard_against_early_end() {
        static Launcher* const self = this;
        static const int registered = std::atexit([] { self->collect_if_free(); });
        static_cast<void>(registered);
        on_abort_ = std::signal(SIGABRT, [](int signal) {
            self->collect_if_free();
            std::raise(signal);
        });
    }

    void collect_if_free() {
        const std::unique_lock<std::recursive_mutex> lock(mutex_, std::try_to_lock);
        if (lock.owns_lock()) collect();
        std::signal(SIGABRT, on_abort_);
    }

    /// False if the device has already failed.
    bool open(Origin origin, const Geometry& geometry, U64 threads) {
        collect();
        if (const std::string error = Target::wait(); !error.empty()) {
            if (!has_failed_)
                session_.journal.write(
                    Chunk(ChunkType::Failure)
                        .text("before " + std::string(origin.name) + " was launched: " + error));
            has_failed_ = true;
            return false;
        }
        Buffers*& buffers = by_device_[Target::current()];
        if (buffers == nullptr || !buffers->target().is_alive()) {
            buffers = new Buffers(session_, ++tables_); // an old one's device memory went with the reset
            session_.journal.write(Chunk(ChunkType::Device).text(Target::kind).text(Target::name()));
        }
        buffers_ = buffers;

        const Request& request = session_.request;
        in_question_ = request.names(origin.name) && (named_++ == request.launch || !request.launch);
        control_ = session_.control_for(launches_++, in_question_);
        buffers_->complete(control_, threads);
        const dim3 grid = geometry.grid, block = geometry.block;
        const LaunchHead head = {
            control_.launch, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, origin.where.line};
        session_.journal.write(Chunk(ChunkType::Launch).add(head).text(origin.name).text(origin.where.file));
        return true;
    }

    /// False if the launch failed.
    bool close(const std::string& refusal) {
        const std::string fault = buffers_->target().disarm();
        const Counters counters = fault.empty() ? buffers_->take_counters() : Counters{};
        const std::string& error = fault.empty() ? refusal : fault;
        const LaunchEndHead head = {control_.launch, counters.dropped, counters.untracked};
        session_.journal.write(Chunk(ChunkType::LaunchEnd).add(head).text(error));
        if (!error.empty()) session_.journal.release_latest();
        has_failed_ = !fault.empty();
        return error.empty();
    }

    void deliver_outputs(const ArgumentMemory& memory) {
        for (const PassedArray& array : memory.arrays()) {
            const Run run = array.known.run;
            const OutputHead head = {static_cast<U32>(run.type), static_cast<U32>(run.size),
                                     static_cast<U32>(run.count), array.known.size};
            const std::string bytes = array.download();
            session_.journal.write_latest(
                "output " + array.known.name,
                Chunk(ChunkType::Output).add(head).text(array.known.name).add(bytes.data(), bytes.size()));
        }
    }

    Session& session_;
    std::recursive_mutex mutex_;
    std::map<int, Buffers*> by_device_;
    U32 tables_ = 0;
    U32 launches_ = 0;
    U32 named_ = 0; ///< launches of the chosen kernel
    std::set<std::string> told_;
    bool has_failed_ = false;

    // The launch under way.
    Buffers* buffers_ = nullptr;
    Control control_{};
    bool in_question_ = false;
    bool awaits_collect_ = false;
    void (*on_abort_)(int) = SIG_DFL; ///< the program's own handler
};

/// Only if there is a session.
RS_ONE_PER_PROCESS inline Launcher& launcher(Session& session) {
    static auto* const only = new Launcher(session);
    return *only;
}

} // namespace raystack::probe
