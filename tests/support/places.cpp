#include "support/places.h"

#include "support/file.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace raystack::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) {
    const char* root = std::getenv("RAYSTACK_SOURCE_DIR");
    return fs::path(root != nullptr ? root : RAYSTACK_SOURCE_DIR) / relative;
}

fs::path public_path(std::string_view relative) {
    const char* root = std::getenv("RAYSTACK_TEST_DATA");
    return ((root != nullptr ? fs::path(root) : source_path("../shared/data")) / relative).lexically_normal();
}

ScratchFolder::ScratchFolder() {
    std::string pattern = (fs::temp_directory_path() / "raystack-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category());
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
    const fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    write_file(file, bytes);
    return file;
}

} // namespace raystack::test
