#include "screenshots/numbered_file.h"

#include "support/error.h"
#include "support/file.h"

#include <QFile>
#include <QScopeGuard>
#include <QUuid>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;

fs::path numbered(const fs::path& pattern, std::int64_t number) {
    return pattern.parent_path() /
           fmt::format("{}-{:04}{}", pattern.stem().string(), number, pattern.extension().string());
}

std::int64_t highest_number(const fs::path& pattern) {
    int highest = 0;
    std::error_code ignored;
    for (const fs::path& file : fs::directory_iterator(pattern.parent_path(), ignored)) {
        const std::string name = file.filename();
        int number = 0;
        std::from_chars(name.data() + (name.rfind('-') + 1), name.data() + name.size(), number);
        if (file == numbered(pattern, number)) highest = std::max(highest, number);
    }
    return highest;
}

} // namespace

fs::path write_numbered_file(const fs::path& pattern, std::string_view bytes) try {
    const fs::path draft =
        pattern.parent_path() / (".raystack-" + QUuid::createUuid().toString(QUuid::Id128).toStdString());
    write_file(draft, bytes);
    const auto clean_up = qScopeGuard([&] { QFile::remove(draft); });
    for (std::int64_t number = highest_number(pattern) + 1;; ++number) {
        const fs::path path = numbered(pattern, number);
        // Creating the file claims its name. QFile::rename would not do: losing a race, it copies over the
        // winner.
        QFile claim(path);
        std::error_code error;
        if (claim.open(QIODevice::NewOnly)) {
            fs::rename(draft, path, error);
            if (!error) return path;
            claim.remove();
            throw InputError("cannot write: " + error.message());
        }
        if (!fs::exists(fs::symlink_status(path, error)))
            throw InputError("cannot write: " + claim.errorString().toStdString());
    }
} catch (const InputError& error) {
    throw InputError(error.cause(), pattern.parent_path());
}

} // namespace raystack::gui
