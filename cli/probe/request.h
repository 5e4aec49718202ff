// What a probed program is asked to record.
#pragma once

#include "capture/track.h"

#include <raystack/probe/host/request.h>

namespace raystack::cli {

constexpr int default_records = probe::usual_records;
constexpr int most_records = probe::most_records;

struct Request {
    // At most one of these five; thread 0 if none.
    std::optional<std::uint64_t> thread;
    std::optional<std::uint64_t> warp;
    std::optional<Pixel> pixel;
    bool scan = false;                ///< nobody: only findings
    std::optional<std::string> terms; ///< as RAYSTACK_CAPTURE takes them

    std::optional<std::string> kernel;
    std::optional<int> launch; ///< among the kernel's launches, if one is named
    std::optional<std::string> element;
    bool shapes = false;
    bool orders = false;
    bool outputs = false;
    int records = default_records;
    std::optional<int> tracked;

    bool names_somebody() const { return thread || warp || pixel || terms; }
};

/// The value of RAYSTACK_CAPTURE.
std::string terms_of(const Request& request);

/// The flags that make the same choice, ready for a shell: "--thread 5 --kernel shade --launch 2".
std::string flags_of(const Request& request);

} // namespace raystack::cli
