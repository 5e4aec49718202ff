#include "files/recent_files.h"

#include "style/text.h"

#include <QSettings>

namespace raystack::gui {
namespace {

constexpr const char* key = "recent_files";
constexpr qsizetype most_files = 10;

} // namespace

void RecentFiles::use_settings() {
    uses_settings_ = true;
    update([](QStringList&) {});
}

void RecentFiles::add(const std::filesystem::path& file) {
    update([name = from_path(file)](QStringList& files) {
        files.removeAll(name);
        files.prepend(name);
        files = files.mid(0, most_files);
    });
}

void RecentFiles::remove(const std::filesystem::path& file) {
    update([name = from_path(file)](QStringList& files) { files.removeAll(name); });
}

void RecentFiles::clear() {
    update([](QStringList& files) { files.clear(); });
}

void RecentFiles::update(const std::function<void(QStringList&)>& change) {
    if (!uses_settings_) {
        change(files_);
        emit changed();
        return;
    }
    disk_.run([this, change] {
        QSettings settings;
        const QStringList before = settings.value(key).toStringList();
        QStringList files = before;
        change(files);
        if (files != before) settings.setValue(key, files);
        return [this, files] {
            files_ = files;
            emit changed();
        };
    });
}

} // namespace raystack::gui
