#include "remote/probe_host.h"

#include "report/failure_report.h"
#include "support/cache.h"
#include "support/error.h"
#include "support/file.h"
#include "support/installation.h"
#include "support/process.h"

#include <raystack/probe/host/frames.h>

#include <fmt/core.h>

#include <csignal>
#include <random>

namespace raystack::remote {
namespace {

namespace fs = std::filesystem;

/// A copy of the client's files. With --builds it stays for the next run, and otherwise it goes with this
/// one.
class Mirror {
public:
    explicit Mirror(const RunProbe& run) : stays_(!run.builds.empty()) {
        const fs::path all = cache_folder("mirrors");
        const std::string name = stays_ ? run.builds : std::to_string(std::random_device()());
        root_ = all / hash_of_texts({run.folder, name});
        mark_used(root_);
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(all, ignored)) {
            const auto age = fs::file_time_type::clock::now() - entry.last_write_time(ignored);
            if (!ignored && age > std::chrono::days(7)) fs::remove_all(entry, ignored);
        }
        fs::create_directories(root_ / ".sent");
        fs::create_directories(*this / run.folder);
    }
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;
    ~Mirror() {
        if (std::error_code ignored; !stays_) fs::remove_all(root_, ignored);
    }

    const fs::path& root() const { return root_; }
    fs::path operator/(const fs::path& path) const { return mirrored(root_, path); }

    /// Unless it came the same last time: a build here may have replaced it since.
    void put(const SentFile& sent, AssetStore& assets) const {
        const SourceAsset content = std::get<SourceAsset>(assets.accept(sent.content).asset);
        const auto& [path, bytes] = content->data.files.front();
        const fs::path file = *this / path, note = root_ / ".sent" / hash_of_texts({path});
        if (fs::exists(note) && read_file(note) == content->hash) return;
        fs::create_directories(file.parent_path());
        write_file(file, bytes);
        if (sent.executable) fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
        fs::last_write_time(file, fs::file_time_type(fs::file_time_type::duration(sent.modified)));
        if (stays_) write_file(note, content->hash);
    }

private:
    bool stays_;
    fs::path root_;
};

class ProbeRun {
public:
    ProbeRun(Link& link, const RunProbe& run, AssetStore& assets) : link_(link), run_(run), mirror_(run) {
        for (const SentFile& file : run.files) mirror_.put(file, assets);
        for (const std::string& output : run.outputs) {
            fs::create_directories((mirror_ / output).parent_path());
            fs::remove(mirror_ / output);
        }
        if (run.live.empty()) return;
        fs::create_directories(mirror_ / run.live);
        fs::remove(mirror_ / run.live / probe::live_request_file);
    }

    void run() {
        Invocation invocation{.command = {own_program(), "probe", "--mirror", mirror_.root()},
                              .folder = mirror_ / run_.folder,
                              .shares_errors = true,
                              .meanwhile = [this](int process) { attend(process); }};
        invocation.command.insert(invocation.command.end(), run_.words.begin(), run_.words.end());
        const Ending ending = run_process(invocation);
        if (ending.signal)
            throw DeviceError(fmt::format("raystack probe was ended by signal {}", *ending.signal));
        pass_frames_on();
        for (const std::string& output : run_.outputs) pass_on(output);
        respond(link_, ProbeEnded{*ending.exit_code, ending.out});
    }

private:
    /// `raystack probe` is asked to end, never killed, so that it takes the user's program with it.
    void attend(int process) {
        if (!stopping_ && !hear_client()) stopping_ = kill(process, SIGTERM) == 0;
        if (link_.is_idle(Lane::Answers)) pass_frames_on(); // meanwhile the program replaces them
    }

    /// False if it says to stop, or is gone.
    bool hear_client() try {
        const std::optional<Messages> messages = link_.receive(Seconds(0));
        for (const protocol::Message& message : messages.value_or(Messages())) {
            const Request request = request_in(message);
            const auto* file = std::get_if<ProbeFile>(&request);
            if (file == nullptr) return false;
            write_file(mirror_ / file->path, file->bytes);
        }
        return messages.has_value();
    } catch (const Error&) {
        return false;
    }

    void pass_frames_on() {
        if (run_.live.empty()) return;
        for (const char* name : {probe::live_answer_file, probe::live_frame_file})
            pass_on(fs::path(run_.live) / name);
    }

    void pass_on(const fs::path& path) {
        if (std::optional<std::string> bytes = take_file(mirror_ / path))
            respond(link_, ProbeFile{path, std::move(*bytes)});
    }

    Link& link_;
    const RunProbe& run_;
    Mirror mirror_;
    bool stopping_ = false;
};

} // namespace

fs::path mirrored(const fs::path& mirror, const fs::path& path) {
    return mirror / ("/" / path).lexically_normal().relative_path();
}

std::optional<std::string> take_file(const fs::path& path) {
    const fs::path taken = path.string() + ".taken";
    std::error_code absent;
    fs::rename(path, taken, absent);
    if (absent) return {};
    std::string bytes = read_file(taken);
    fs::remove(taken);
    return bytes;
}

void host_probe(Link& link, AssetStore& assets) {
    const std::optional<Messages> messages = link.receive();
    if (!messages) return;
    const Request request = request_in(messages->front());
    if (messages->size() > 1) return respond(link, ProbeEnded{Interrupted}); // it was stopped before it began
    ProbeRun(link, std::get<RunProbe>(request), assets).run();
}

} // namespace raystack::remote
