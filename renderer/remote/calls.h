// What a program asks of `raystack serve --link`, beside the editor's messages. Each goes in a Parcel.
#pragma once

#include "device/device.h"
#include "device/film_pixel.h"
#include "device/sight_pixel.h"
#include "remote/link.h"

namespace raystack::remote {

/// The first request. Answered with Welcome.
struct Greeting {
    std::string device; ///< as --device takes it; empty if the next request is RunProbe
    int cpu_threads = 0;
};

struct Welcome {
    std::string identity; ///< of that RayStack
    protocol::Hello hello;
    std::string source_root;
    std::vector<std::string> kept; ///< the hashes of the assets that need not be sent
};

/// An asset, or only its hash if the server has it. Alone, it stands for the editor's Asset message.
struct Offer {
    std::string hash;
    std::optional<protocol::Asset> asset;
};

// The functions of Device and Film, each with one answer, in order. The client numbers its scenes and films.

using Handle = std::uint64_t;

struct LoadScene {
    Handle scene = 0;
    std::vector<Offer> assets;
    protocol::SceneChange change; ///< from that of the last LoadScene
};

/// A ResidentScene, less what the client knows already.
struct Loaded {
    kernel::SceneView view{};
    std::vector<std::string> warnings;
    std::vector<std::int32_t> object_nodes;
    std::vector<std::string> object_names, material_names, light_names;
};

struct Build {
    Handle scene = 0;
    bool for_probe = false;
    double patience = 0;
};

struct MakeFilm {
    Handle film = 0;
    Rect window;
};

struct Expose {
    Handle film = 0, scene = 0;
    std::vector<Launch> launches;
    std::optional<probe::Control> control; ///< if it is armed
};

struct Exposed {
    double seconds = 0;
    Recording recording;
};

struct Develop {
    Handle film = 0;
    int samples = 0;
};

struct ReadSums {
    Handle film = 0;
};

struct RestoreSums {
    Handle film = 0;
    std::vector<FilmPixel> sums;
};

struct LookAt {
    Handle scene = 0;
    Gaze gaze{};
    Rect area;
};

struct Looked {
    double seconds = 0;
    std::vector<SightPixel> pixels;
};

struct Forget {
    Handle handle = 0;
};

struct Done {};

/// In place of any answer: a BuildError, or a KernelFault. Other errors are a Failed.
struct BuildFailed {
    BuildReport report;
};

struct Fault {
    std::string deed;
    Launch launch;
    Rect active;
    bool on_gpu = false;
    Recording recording;
};

// `raystack probe`, run in a copy of the client's files. Paths are the client's, and absolute.

struct SentFile {
    Offer content; ///< a source asset of this file alone
    bool executable = false;
    std::int64_t modified = 0; ///< in the file clock's ticks, since `make` goes by it
};

/// Answered with any number of ProbeFiles, and then ProbeEnded.
struct RunProbe {
    std::vector<std::string> words; ///< after "probe"
    std::string folder;             ///< that it was started in
    std::vector<SentFile> files;
    std::vector<std::string> outputs;
    std::string builds, live; ///< those flags, if they were given
};

/// One of the outputs, or a file of the live folder, in either direction.
struct ProbeFile {
    std::string path;
    std::string bytes;
};

struct StopProbe {};

struct ProbeEnded {
    int exit_code = 0;
    std::string printed;
};

using Request = std::variant<Greeting, Offer, LoadScene, Build, MakeFilm, Expose, Develop, ReadSums,
                             RestoreSums, LookAt, Forget, RunProbe, ProbeFile, StopProbe>;
using Response =
    std::variant<Welcome, Done, Loaded, std::optional<BuildReport>, Exposed, Developed,
                 std::vector<FilmPixel>, Looked, protocol::Failed, BuildFailed, Fault, ProbeFile, ProbeEnded>;

void ask(Link& link, const Request& request);
void respond(Link& link, const Response& response, Lane lane = Lane::Answers);

// Each throws DeviceError if the message is anything else.
Request request_in(const protocol::Message& message);
Response response_in(const protocol::Message& message);

} // namespace raystack::remote
