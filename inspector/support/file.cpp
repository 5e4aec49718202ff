#include "support/file.h"

#include "support/error.h"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <locale>
#include <memory>
#include <random>
#include <system_error>
#include <tuple>

namespace raystack {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(std::string_view verb, const fs::path& path, int code = errno) {
    throw InputError(fmt::format("cannot {}: {}", verb, std::generic_category().message(code)), path);
}

/// The file that a write to `path` is meant for: through any links, even to one that is not there yet.
fs::path destination_of(const fs::path& path) {
    if (path.empty()) fail("write", path, ENOENT);
    std::error_code error, absent;
    fs::path place = fs::weakly_canonical(fs::absolute(path, error), error);
    for (int links = 0; !error && fs::is_symlink(place, absent); ++links) {
        if (links == _POSIX_SYMLOOP_MAX) fail("write", path, ELOOP);
        place = fs::weakly_canonical(place.parent_path() / fs::read_symlink(place, error), error);
    }
    if (error) fail("write", path, error.value());
    return place;
}

/// A new file beside its destination. Where the file system allows, it has no name until it is whole, so a
/// kill leaves nothing behind.
class Draft {
public:
    explicit Draft(const fs::path& path) : name_(path), destination_(destination_of(path)) {
        struct stat old{};
        const bool replaces = stat(destination_.c_str(), &old) == 0;
        if (replaces && S_ISDIR(old.st_mode)) fail("write", name_, EISDIR);
        if (replaces && !S_ISREG(old.st_mode))
            throw InputError("cannot write: it is not a regular file", name_);
        if (replaces && access(destination_.c_str(), W_OK) != 0) fail("write", name_);

        const fs::path folder = destination_.parent_path();
        const mode_t mode = replaces ? 0600 : 0666;
        std::random_device random;
        draft_ = folder / fmt::format(".raystack-{:08x}{:08x}.part", random(), random());
        if (access(descriptors, X_OK) == 0)
            file_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
        named_ = file_ < 0;
        if (named_) file_ = open(draft_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
        if (file_ < 0) fail("write", name_);
        if (!replaces) return;
        // Only root can give a file away, and some file systems have neither owners nor modes.
        if (fchown(file_, old.st_uid, old.st_gid) != 0) std::ignore = fchown(file_, -1, old.st_gid);
        fchmod(file_, old.st_mode & ACCESSPERMS);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        close(file_);
        if (named_) unlink(draft_.c_str());
    }

    void commit(std::string_view bytes) {
        while (!bytes.empty()) {
            const ssize_t written = write(file_, bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR) fail("write", name_);
            bytes.remove_prefix(std::max<ssize_t>(written, 0));
        }
        if (fsync(file_) != 0) fail("write", name_);
        const std::string self = fmt::format("{}/{}", descriptors, file_);
        named_ = named_ || linkat(AT_FDCWD, self.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0;
        if (!named_ || std::rename(draft_.c_str(), destination_.c_str()) != 0) fail("write", name_);
        named_ = false;
        // So that the new name outlasts a power cut. Either file is whole, so a failure here is none of the
        // save's.
        if (const File folder{std::fopen(destination_.parent_path().c_str(), "re")})
            fsync(fileno(folder.get()));
    }

private:
    static constexpr const char* descriptors = "/proc/self/fd";

    fs::path name_; ///< as the user gave it
    fs::path destination_;
    fs::path draft_;
    int file_ = -1;
    bool named_ = false; ///< whether there is a file at `draft_`
};

} // namespace

std::string read_file(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) fail("read", path, error.value());
    const File file(std::fopen(path.c_str(), "rbe"));
    if (!file) fail("read", path);
    std::string bytes(size, '\0');
    if (std::fread(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) fail("read", path, EIO);
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    Draft(path).commit(bytes);
}

void require_writable(const fs::path& path) {
    const Draft trial(path);
}

std::string extension_of(const fs::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](char letter) { return std::tolower(letter, std::locale::classic()); });
    return extension;
}

} // namespace raystack
