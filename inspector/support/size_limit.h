#pragma once

#include "support/error.h"
#include "support/file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

namespace raystack {

/// The most bytes that something from a file may have.
struct SizeLimit {
    std::string_view what; ///< "a capture"
    std::uint64_t bytes;   ///< a whole number of MiB, or of GiB

    /// Throws InputError, which names `origin` and states the limit, if `size` is over it.
    void check(std::uint64_t size, const std::filesystem::path& origin = {}) const {
        if (size <= bytes) return;
        const bool in_gib = bytes >> 30 != 0;
        throw InputError(fmt::format("too large: the limit for {} is {} {}", what,
                                     bytes >> (in_gib ? 30 : 20), in_gib ? "GiB" : "MiB"),
                         origin);
    }

    /// As `read_file`, but a file that is over the limit is refused unread.
    std::string read(const std::filesystem::path& path) const {
        std::error_code error; // read_file reports it
        if (const std::uintmax_t size = std::filesystem::file_size(path, error); !error) check(size, path);
        return read_file(path);
    }
};

/// Near enough how many values a JSON text has, counted without parsing it. A tree of them takes up to 50
/// times the room of the text.
inline std::size_t count_json_values(std::string_view text) {
    return std::ranges::count_if(text,
                                 [](char letter) { return letter == ',' || letter == '[' || letter == '{'; });
}

} // namespace raystack
