// What the editor and a worker (`raystack serve`) say to each other. docs/architecture.md gives the order.
#pragma once

#include "image/image.h"
#include "import/open_scene.h"
#include "jit/build_report.h"
#include "protocol/inquiry.h"
#include "render/sight.h"
#include "scene/assets.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace raystack::protocol {

/// Counts a sender's scenes, from 1.
using Revision = std::uint64_t;

/// Mesh, texture or source data, sent once, before the first scene that uses it.
struct Asset {
    std::variant<MeshAsset, TextureAsset, SourceAsset> asset;
};

/// A new scene, as a JSON Patch (RFC 6902) against the sender's previous one. If it repeats that one's
/// revision, it changes only names and how the picture is shown, and the film stays.
struct SceneChange {
    Revision revision = 0;
    std::string patch;
};

/// Asks for a scene or model file. Answered with its assets, a SceneChange and Opened, or with Failed.
struct Open {
    std::filesystem::path path;
};

/// Asks for the assets of the newest scene. Answered as Open is; a file that cannot be read is no failure.
struct Load {};

/// Renders the newest scene progressively, in place of any earlier render. Answered with Frames.
struct Render {};

/// Stops rendering; the film is kept, so its pixels can still be captured.
struct Stop {};

/// Replays a pixel of a Frame that was received. Answered with Captured or Failed, unless a newer request
/// overtakes it.
struct CapturePixel {
    std::uint64_t request = 0; ///< echoed in the answer
    Revision revision = 0;     ///< the frame's
    int samples = 0;           ///< the frame's
    int x = 0;
    int y = 0;
    Color displayed{};    ///< the frame's value there, which the replay is verified against
    int first_detail = 0; ///< the samples whose rays are wanted; every sample gets a summary
    int detail_count = 0;
};

/// Asks about the render of that revision, without overtaking any other request. A CapturePixel and an
/// AskWarp get CaptureBytes; the others a NearMiss, findings, outliers, a Layer, Changes, a ComparedPixel
/// and a BiasReport.
struct Inquire {
    using Question = std::variant<CapturePixel, AskWarp, AskMiss, AskScan, AskOutliers, AskLayer, AskChanges,
                                  AskCause, AskBias>;
    std::uint64_t request = 0;
    Revision revision = 0;
    Question question;
};

/// Ends an inquiry, with no further answer.
struct Withdraw {
    std::uint64_t request = 0;
};

/// A scan is answered again and again, with what it has found so far, and a comparison with Working.
struct Answered {
    using Answer = std::variant<Refusal, CaptureBytes, NearMiss, std::vector<Finding>, std::vector<Outlier>,
                                Layer, Working, Changes, ComparedPixel, BiasReport>;
    std::uint64_t request = 0;
    double progress = 1; ///< 1 in the last answer
    Answer answer;
};

/// A standing request, in place of that eye's earlier one: answered with Sighted now, and again after each
/// change of scene. No viewpoint, or one with no pixels, ends it.
struct Look {
    Eye eye = Eye::Observer;
    std::optional<Viewpoint> viewpoint;
};

/// A worker's first message.
struct Hello {
    std::string version;               ///< of RayStack
    std::string device;                ///< "cpu" or "cuda"
    std::string device_name;           ///< "NVIDIA H100", "16 threads"
    std::string why_not_cuda;          ///< why "auto" gave the CPU; empty if CUDA works or was not tried
    std::vector<std::string> cards;    ///< their names, from cuda:0 on; none if CUDA was not tried
    std::string host;                  ///< as the user named it; empty for this machine
    std::vector<std::string> warnings; ///< about the login there
};

struct Opened {
    Inventory inventory;
    std::vector<std::string> warnings;
    std::vector<UnreadableFile> unreadable;
};

struct Frame {
    Revision revision = 0;
    int samples = 0; ///< in every pixel so far
    bool finished = false;
    std::uint64_t rays = 0;
    double seconds = 0;        ///< spent rendering
    std::uint64_t flagged = 0; ///< pixels with a failed check or a bad sample
    std::shared_ptr<const Image> image;
    std::vector<std::string> warnings; ///< what the render leaves out; in every frame, as any may be skipped
    /// A smaller image that stands in until the film has a sample. It cannot be captured, and `samples` is 0.
    bool preview = false;
    int full_width = 0; ///< of the film
    int full_height = 0;
    /// Its values have lost their last bits, to cross a network. The exact ones follow when the render ends.
    bool rounded = false;
};

struct Sighted {
    Eye eye = Eye::Observer;
    Revision revision = 0; ///< never older than that of an earlier Frame or Sighted
    std::shared_ptr<const Sight> sight;
};

struct Captured {
    std::uint64_t request = 0;
    std::string capture; ///< the bytes of a .rcapture
};

/// The render of that revision waits for its integrator to be compiled. Sights go on meanwhile.
struct Compiling {
    Revision revision = 0;
};

/// Comes before the Frames of each render whose integrator is compiled at run time. If it did not compile,
/// none follow, and the worker goes on.
struct Built {
    Revision revision = 0;
    BuildReport report;
};

/// The integrator hung or crashed. It is the worker's last message.
struct Faulted {
    std::string cause;
    std::filesystem::path file; ///< of the last record
    std::optional<int> line;
    std::string capture; ///< a .rcapture of the sample up to the fault; empty if there is none
};

enum class Channel { Open, Render, Capture };

/// Which of the errors in support/error.h it was.
enum class Trouble { Device, Input, OutOfMemory, LinkDown };

struct Failed {
    Channel channel = Channel::Render;
    std::string cause;
    std::filesystem::path file;
    std::optional<int> line;
    Trouble trouble = Trouble::Device;
};

// The last three pass only between two machines; see remote/link.h.

/// Some of a compressed message.
struct Piece {
    int lane = 0;
    bool first = false; ///< what the lane has had of another message is abandoned
    bool last = false;
    std::string bytes;
};

/// Says how many more Pieces have arrived.
struct Receipt {
    int pieces = 0;
};

/// A request or a response of remote/calls.h.
struct Parcel {
    std::string bytes;
};

using Message = std::variant<Asset, SceneChange, Open, Render, Stop, CapturePixel, Hello, Opened, Frame,
                             Captured, Failed, Look, Sighted, Load, Inquire, Withdraw, Answered, Compiling,
                             Built, Faulted, Piece, Receipt, Parcel>;

} // namespace raystack::protocol
