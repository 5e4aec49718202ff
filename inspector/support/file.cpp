#include "support/file.h"

#include "support/error.h"

#include <fmt/core.h>

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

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

/// A new file beside its destination, removed again unless it is committed.
class Draft {
public:
    explicit Draft(const fs::path& path) : name_(path) {
        if (path.empty()) fail("write", name_, ENOENT);
        std::error_code error;
        destination_ = fs::weakly_canonical(fs::absolute(path, error), error); // write through links
        if (error) fail("write", name_, error.value());
        const fs::file_status status = fs::status(destination_, error);
        if (fs::is_directory(status)) fail("write", name_, EISDIR);
        if (fs::exists(status) && !fs::is_regular_file(status))
            throw InputError("cannot write: it is not a regular file", name_);
        if (fs::exists(status) && access(destination_.c_str(), W_OK) != 0) fail("write", name_);

        static std::atomic<unsigned> serial{0};
        draft_ = destination_.parent_path() / fmt::format(".raystack-{}-{}.part", getpid(), serial++);
        file_.reset(std::fopen(draft_.c_str(), "wbx"));
        if (!file_) fail("write", name_);
        if (fs::exists(status)) fs::permissions(draft_, status.permissions(), error);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { std::remove(draft_.c_str()); }

    void commit(std::string_view bytes) {
        const bool done = std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() &&
                          std::fflush(file_.get()) == 0 && fsync(fileno(file_.get())) == 0 &&
                          std::rename(draft_.c_str(), destination_.c_str()) == 0;
        if (!done) fail("write", name_);
    }

private:
    fs::path name_; ///< as the user gave it
    fs::path destination_;
    fs::path draft_;
    File file_;
};

} // namespace

std::string read_file(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) fail("read", path, error.value());
    const File file(std::fopen(path.c_str(), "rb"));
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
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    return extension;
}

} // namespace raystack
