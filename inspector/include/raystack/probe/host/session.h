// The host's side of the probe in a user's program: the request, the journal, and host code's own records.
#pragma once

#include <raystack/probe/host/feed.h>
#include <raystack/probe/host/frames.h>
#include <raystack/probe/host/request.h>
#include <raystack/probe/tracked.h>
#include <raystack/probe/version.h>

#include <functional>

namespace raystack::probe {

/// A Tracked array that host code made.
struct KnownArray {
    std::string name;
    U64 count;
    U32 size; ///< of an element
    Run run;
};

class Session {
public:
    /// `live` is the folder of frames.h, or "".
    Session(Request asked, const char* text, const char* path, const char* live = "")
        : request(std::move(asked)), journal(path, *live != 0), host_feed_(journal, 0), live_(live) {
        journal.write(request_chunk(text));
    }

    Request request; ///< changes only between frames
    Journal journal;

    /// Calls `next_frame` at a moment when no launch is under way. Whoever launches replaces it.
    std::function<void()> end_frame = [this] { next_frame(0); };

    void note_image(const char* name) {
        if (live_.empty()) return;
        const SpinLock lock(framing_);
        if (rhythm_.ends_frame(name)) end_frame();
    }

    /// Hands the frame over. The next captures what was asked for meanwhile, or else only findings.
    void next_frame(U32 first_launch) {
        report_host_code();
        host_tables_->counters = {};
        memset(host_tallies_, 0, sizeof(Tally) * site_slots * finding_kinds);

        const char* whole = was_asked_ ? live_answer_file : live_frame_file;
        const std::optional<std::string> asked = take_request_file(live_ + "/" + live_request_file);
        was_asked_ = asked.has_value();
        const std::string text = asked.value_or("scan");
        Request next;
        const std::string problem = read_request(text, next);
        next.records = request.records; // the buffers keep their sizes
        next.tracked = request.tracked;
        request = next;
        journal.hand_over(live_ + "/" + whole,
                          request_chunk(text).bytes() +
                              Chunk(ChunkType::Frame).add(FrameHead{++frames_, first_launch}).bytes());
        if (!problem.empty()) journal.warn_once(problem);
        if (host_thread.sink == &host_feed_) arm_host_thread(host_thread.thread);
    }

    /// The choice, if it applies to these threads.
    Control control_for(U32 launch, bool in_question) const {
        Control control{};
        control.mode = Mode::Probing;
        control.launch = launch;
        control.x = request.x;
        control.y = request.y;
        control.choice = in_question ? request.choice : Choice::Nobody;
        control.chosen = request.chosen;
        if (in_question && (launch != unknown || request.kernel == "host"))
            control.gathering = request.gathering;
        control.detail_capacity = request.records;
        control.capacity = request.records + room_for_findings;
        return control;
    }

    /// Host code is a launch of its own, with a thread for each of the program's. Unless it was asked for by
    /// name or by pixel, only its first records are kept: it may be a whole CPU renderer.
    void arm_this_thread() { arm_host_thread(host_threads_++); }

    void note(const void* data, const KnownArray& array) {
        const SpinLock lock(busy_);
        arrays_[data] = array;
        U64& largest = counts_by_name_[array.name];
        if (largest == 0) journal.write(Chunk(ChunkType::Name).text(array.name));
        if (largest < array.count) largest = array.count;
    }

    std::optional<KnownArray> array_at(const void* data) {
        const SpinLock lock(busy_);
        const auto found = arrays_.find(data);
        return found == arrays_.end() ? std::optional<KnownArray>() : found->second;
    }

    U64 tracked_elements() {
        const SpinLock lock(busy_);
        U64 sum = 0;
        for (const auto& entry : counts_by_name_) sum += entry.second;
        return sum;
    }

    void finish() {
        report_host_code();
        journal.release_latest();
        journal.write(Chunk(ChunkType::End));
    }

private:
    static constexpr U32 room_for_findings = 16 * recorded_per_finding, incidental_records = 4096;

    static Chunk request_chunk(const std::string& text) {
        return Chunk(ChunkType::Request).text(text).text(RAYSTACK_PROBE_VERSION);
    }

    void arm_host_thread(U32 number) {
        const bool by_name = request.kernel == "host";
        Control control = control_for(unknown, by_name || (request.kernel.empty() && !request.launch));
        if (!host_is_asked_for()) control.detail_capacity = incidental_records;
        if (!host_is_asked_for() && control.choice != Choice::Nobody)
            control.choice = request.gathering.harvest == Harvest::None ? Choice::Everyone : Choice::Nobody;
        control.tables = host_tables_;
        control.tallies = host_tallies_;
        control.sites = host_feed_.sites();
        host_thread = {control, 0, number, {}, false, 0, {unknown, unknown, false}, &host_feed_, nullptr};
    }

    void report_host_code() {
        const Counters& counters = host_tables_->counters;
        if (counters.has_omitted != 0) host_feed_.deliver_omissions(host_tallies_);
        if (counters.dropped > 0 && host_is_asked_for()) {
            journal.write(
                Chunk(ChunkType::LaunchEnd).add(LaunchEndHead{unknown, counters.dropped, 0}).text(""));
        } else if (counters.dropped > 0) {
            journal.warn_once(
                "only the first 4096 records of host code were kept; choose the kernel \"host\" for all");
        }
    }

    bool host_is_asked_for() const { return request.kernel == "host" || request.choice == Choice::Pixel; }

    Feed host_feed_;
    Tables* host_tables_ = allocate_on_host<Tables>(1);
    Tally* host_tallies_ = allocate_on_host<Tally>(U64{site_slots} * finding_kinds);
    std::atomic<U32> host_threads_{0};
    std::map<const void*, KnownArray> arrays_;
    std::map<std::string, U64> counts_by_name_;
    std::atomic<bool> busy_{false};

    std::string live_;
    FrameRhythm rhythm_;
    U32 frames_ = 0;
    bool was_asked_ = false; ///< of the frame under way
    std::atomic<bool> framing_{false};
};

#if defined(RAYSTACK_DISABLE) && !defined(RAYSTACK_KEEP_OUTPUTS)

constexpr Session* session() {
    return nullptr;
}

#else

/// Null unless a capture was asked for. It is never destroyed, since destructors may still watch values.
RS_ONE_PER_PROCESS inline Session* session() {
    static Session* const only = []() -> Session* {
        const char* text = std::getenv("RAYSTACK_CAPTURE");
        if (text == nullptr || *text == 0) return nullptr;
        Request request;
        if (const std::string problem = read_request(text, request); !problem.empty()) give_up(problem, 2);
        const char* path = std::getenv("RAYSTACK_OUTPUT");
        if (path == nullptr || *path == 0) {
            path = "raystack.rcapture";
            std::fprintf(stderr, "raystack: capturing to %s\n", path);
        }
        std::atexit([] { session()->finish(); });
        const char* live = std::getenv("RAYSTACK_LIVE");
        return new Session(std::move(request), text, path, live != nullptr ? live : "");
    }();
    return only;
}

inline const bool host_hooks_are_set = []() noexcept {
    greet_host_thread = [] {
        if (session() != nullptr) session()->arm_this_thread();
    };
    note_array = [](const void* data, U64 count, U32 size, Run run, const char* name) {
        if (session() != nullptr) session()->note(data, {name, count, size, run});
    };
    return true;
}();

#endif

} // namespace raystack::probe
