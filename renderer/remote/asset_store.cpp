#include "remote/asset_store.h"

#include "protocol/fields.h"
#include "protocol/framing.h"
#include "support/cache.h"
#include "support/error.h"
#include "support/file.h"

namespace raystack::remote {
namespace {

namespace fs = std::filesystem;

std::optional<protocol::Asset> read_asset(const fs::path& file) try {
    protocol::Decoder decoder;
    decoder.feed(read_file(file));
    const std::optional<protocol::Message> message = decoder.next();
    const auto* asset = message ? std::get_if<protocol::Asset>(&*message) : nullptr;
    return asset != nullptr && hash_of(*asset) == file.filename() ? std::optional(*asset) : std::nullopt;
} catch (const Error&) {
    return {};
}

} // namespace

const std::string& hash_of(const protocol::Asset& asset) {
    return std::visit([](const auto& shared) -> const std::string& { return shared->hash; }, asset.asset);
}

AssetStore::AssetStore(std::uintmax_t most_bytes)
    : folder_(cache_folder("assets-" + std::to_string(protocol::protocol_version))) {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored))
        files.emplace_back(entry.last_write_time(ignored), entry.path());
    std::ranges::sort(files, std::greater());
    for (std::uintmax_t bytes = 0; const auto& [used, file] : files) {
        const std::uintmax_t size = fs::file_size(file, ignored);
        if (ignored) continue;
        bytes += size;
        if (bytes > most_bytes)
            fs::remove(file, ignored);
        else
            hashes_.push_back(file.filename());
    }
}

protocol::Asset AssetStore::accept(const Offer& offer) {
    if (offer.asset) {
        try {
            write_file(folder_ / hash_of(*offer.asset), protocol::encode(*offer.asset));
        } catch (const InputError&) {
            unwritten_.emplace(hash_of(*offer.asset), *offer.asset);
        }
        return *offer.asset;
    }
    if (const auto held = unwritten_.find(offer.hash); held != unwritten_.end()) return held->second;
    const fs::path file = folder_ / fs::path(offer.hash).filename();
    mark_used(file);
    if (std::optional<protocol::Asset> asset = read_asset(file)) return *asset;
    std::error_code ignored;
    fs::remove(file, ignored);
    throw LinkDown("an asset has gone from the server's cache, and must be sent again", file);
}

} // namespace raystack::remote
