#pragma once

#include "capture/capture.h"

#include <map>
#include <string_view>

namespace raystack {

/// Everything of one kind that went wrong at one source line.
struct Finding {
    FindingKind kind = FindingKind::CheckFailed;
    Site site;
    std::string message;     ///< of the first occurrence
    std::uint64_t count = 0; ///< the samples, or threads, that it happened in
    ThreadId thread;         ///< the first occurrence: lowest sample, then row, then column
    std::optional<Pixel> pixel;
    std::optional<int> sample;
    std::vector<Pixel> pixels; ///< all that it happened in, row by row
};

/// The contract's word: "stack_overflow".
std::string_view name_of(FindingKind kind);

/// What a Finding event means, in a sentence.
std::string describe_finding(const Capture& capture, const Event& event);

/// Groups the findings of one capture, or of the many that make up a scan.
class FindingList {
public:
    void add(const Capture& capture);

    /// Earliest cause first: those that open a sample's trouble come before those that only follow others.
    std::vector<Finding> sorted() const;

private:
    struct Group {
        Finding finding;
        std::size_t earliest_position = SIZE_MAX; ///< among the findings of a sample
        std::vector<std::vector<bool>> rows;      ///< which pixels
    };
    std::map<std::tuple<FindingKind, std::string, int>, Group> groups_;
};

std::vector<Finding> findings_of(const Capture& capture);

} // namespace raystack
