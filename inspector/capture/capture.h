// A capture: the events of some threads, with the source lines they came from. It is a plain value, and
// knows no renderer. Ray trees and findings are derived from it (see analysis/).
#pragma once

#include "capture/program_run.h"

#include <map>

namespace raystack {

/// The built-in renderer's frame, linear and row by row from the top left, and how it was shown.
struct SavedImage {
    int width = 0;
    int height = 0;
    int samples = 0;
    float exposure = 0; ///< stops
    std::string tone_map;
    std::vector<Float3> pixels;

    bool operator==(const SavedImage&) const = default;
};

struct Capture {
    std::string version;     ///< of the RayStack that recorded it
    std::string device;      ///< "cpu" or "cuda"
    std::string device_name; ///< the card, or the number of threads
    std::string integrator;
    std::optional<Pixel> pixel;
    std::optional<Float3> value;  ///< the mean of all the pixel's samples, as replayed
    std::optional<bool> verified; ///< whether that has the same bits as the unarmed render
    std::uint64_t dropped = 0;    ///< records that did not fit
    std::vector<LaunchShape> launches;
    std::vector<Site> sites;
    std::vector<Track> tracks;                  ///< by sample
    std::optional<ProgramRun> program;          ///< if it comes from a user's own program
    std::map<std::string, std::string> sources; ///< the text of each Site::file, where it is known

    // Of the built-in renderer, in a file that is meant to be passed on.
    std::optional<std::uint32_t> seed;
    std::optional<SavedImage> image;
    std::string packed_scene; ///< the renderer's own bytes; empty if it was left out

    bool operator==(const Capture&) const = default;
};

} // namespace raystack
