#include "model/source_watch.h"

#include "format/kernel_file.h"
#include "support/error.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

namespace raystack::gui {

class SourceWatch::Reader {
public:
    struct News {
        SourceAsset sources;
        std::string trouble;
    };

    explicit Reader(const std::filesystem::path& file) : file_(file), seen_{{file, {}}} {}

    /// At first, and then once the files have changed and rested, so that they are not half written.
    std::optional<News> news() {
        constexpr int looks_for_one_gone = 8; // some editors move the old file away before they write
        Stamps now = seen_;
        bool gone = false;
        for (auto& [path, stamp] : now) {
            stamp = stamp_of(path);
            gone = gone || (read_ && stamp[0] == 0 && read_->contains(path) && read_->at(path)[0] != 0);
        }
        rested_ = std::exchange(seen_, now) == now ? std::min(rested_ + 1, looks_for_one_gone) : 0;
        if (read_ && (now == read_ || rested_ < (gone ? looks_for_one_gone : 1))) return {};
        read_ = now;
        try {
            const KernelFiles files = read_kernel_files(file_);
            watch(files);
            return News{files.sources};
        } catch (const Error& error) {
            if (!error.file().empty()) seen_.try_emplace(error.file());
            return News{nullptr, error.what()};
        }
    }

private:
    using Stamp = std::array<std::int64_t, 4>; ///< size, inode, and time of change; zeros if there is no file
    using Stamps = std::map<std::filesystem::path, Stamp>;

    static Stamp stamp_of(const std::filesystem::path& path) {
        struct stat status{};
        if (stat(path.c_str(), &status) != 0) return {};
        return {status.st_size, static_cast<std::int64_t>(status.st_ino), status.st_ctim.tv_sec,
                status.st_ctim.tv_nsec};
    }

    /// A file that is new here has no stamp from before it was read, so it will be read once more.
    void watch(const KernelFiles& files) {
        Stamps next{{file_, seen_[file_]}};
        for (const SourceFile& source : files.sources->data.files) next[source.path] = seen_[source.path];
        for (const std::filesystem::path& path : files.absent) next[path] = seen_[path];
        read_ = seen_ = std::move(next);
    }

    std::filesystem::path file_;
    Stamps seen_;
    std::optional<Stamps> read_;
    int rested_ = 0; ///< looks since the last change
};

SourceWatch::SourceWatch() {
    constexpr int between_looks_ms = 40;
    timer_.setInterval(between_looks_ms);
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &SourceWatch::look);
}

void SourceWatch::follow(const std::filesystem::path& file) {
    if (std::exchange(file_, file) == file) return;
    reader_ = file.empty() ? nullptr : std::make_shared<Reader>(file);
    sources_.reset();
    trouble_.clear();
    timer_.stop();
    look();
}

void SourceWatch::look() {
    if (!reader_) return;
    const auto receive = [this, reader = reader_](const std::optional<Reader::News>& news) {
        if (reader != reader_) return;
        timer_.start();
        const auto hash_of = [](const SourceAsset& sources) { return sources ? sources->hash : ""; };
        if (!news || (hash_of(news->sources) == hash_of(sources_) && news->trouble == trouble_)) return;
        sources_ = news->sources;
        trouble_ = news->trouble;
        emit changed();
    };
    errands_.run([receive, reader = reader_] { return [receive, news = reader->news()] { receive(news); }; },
                 [receive](const Failure& failure) {
                     receive(Reader::News{nullptr, message_of(failure).toStdString()});
                 });
}

} // namespace raystack::gui
