#pragma once

#include "remote/calls.h"

#include <map>

namespace raystack::remote {

const std::string& hash_of(const protocol::Asset& asset);

/// The assets that a server has been sent, in its user's cache, so that none crosses the network twice.
class AssetStore {
public:
    /// Removes what has gone longest unused, down to the limit.
    explicit AssetStore(std::uintmax_t most_bytes = std::uintmax_t{4} << 30);

    const std::vector<std::string>& hashes() const { return hashes_; }

    /// Keeps the asset, or finds it. Throws LinkDown if it is gone or damaged, since a new login mends that.
    protocol::Asset accept(const Offer& offer);

private:
    std::filesystem::path folder_;
    std::vector<std::string> hashes_;                  ///< at the start
    std::map<std::string, protocol::Asset> unwritten_; ///< for want of room
};

} // namespace raystack::remote
