#include "support/cache.h"

#include "support/error.h"

namespace raystack {

std::filesystem::path cache_folder(std::string_view name) {
    namespace fs = std::filesystem;
    for (const auto& [variable, below] :
         {std::pair("RAYSTACK_CACHE", ""), std::pair("XDG_CACHE_HOME", "raystack"),
          std::pair("HOME", ".cache/raystack")}) {
        const char* value = std::getenv(variable);
        if (value == nullptr || *value == '\0') continue;
        fs::path folder = fs::absolute(value) / below / name;
        std::error_code ignored; // whoever writes there reports it
        if (fs::create_directories(folder, ignored)) fs::permissions(folder, fs::perms::owner_all, ignored);
        return folder;
    }
    throw DeviceError("there is no home folder to keep a cache in; name one in RAYSTACK_CACHE");
}

bool mark_used(const std::filesystem::path& file) {
    std::error_code ignored;
    std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), ignored);
    return std::filesystem::exists(file, ignored);
}

} // namespace raystack
