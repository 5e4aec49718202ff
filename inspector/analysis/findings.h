#pragma once

#include "analysis/occurrence.h"
#include "analysis/slots.h"

#include <map>
#include <span>

namespace raystack {

/// Everything of one kind that went wrong at one source line. The details are those of its first occurrence:
/// the lowest sample, then row, then column; or in a user's program the lowest launch, then thread.
struct Finding : Occurrence {
    std::uint64_t count = 0; ///< the samples, or threads, that it happened in; elements, if they moved
    std::optional<Pixel> pixel;
    std::optional<int> sample;
    std::vector<Pixel> pixels;       ///< all that it was recorded in, row by row
    std::size_t position = SIZE_MAX; ///< the earliest that it had among the findings of a sample

    std::optional<WatchedValue>
        lead; ///< what may have made a NaN or an infinity, if a thread's steps are known

    // For a user's program.
    std::optional<std::uint64_t> index; ///< the thread's, over its launch; nothing if no thread is known
    std::string kernel;
    std::optional<Snapshot> stack; ///< at that moment in a chosen thread, if it concerns one
};

/// Groups the findings of one capture, or of the many that make up a scan.
class FindingList {
public:
    void add(const Capture& capture);

    /// Counts more samples of the built-in renderer that had just the finding of `first`, which is a track of
    /// a capture that was added, and the earliest of them.
    void add_repeats(const Capture& capture, const Track& first, std::span<const Pixel> pixels);

    /// Takes in what another list found in other samples of the built-in renderer.
    void merge(std::span<const Finding> findings);

    /// Earliest cause first: those that open a sample's trouble come before those that only follow others.
    std::vector<Finding> sorted() const;

private:
    struct Group {
        Finding finding;
        std::vector<std::vector<bool>> rows;                      ///< which pixels
        std::tuple<ThreadId, std::optional<int>, int, int> order; ///< of the first occurrence
    };
    using Key = std::tuple<FindingKind, std::string, int, int>; ///< the last is a race's other line

    void add(const Capture& capture, const Track& track);

    std::map<Key, Group> groups_;
    std::map<std::pair<FindingKind, std::uint32_t>, Group*> by_site_; ///< in the capture being added
};

std::vector<Finding> findings_of(const Capture& capture);

} // namespace raystack
