#include "probe/written_image.h"

#include "format/packed_scene.h"
#include "image/image_file.h"
#include "image/raster_file.h"
#include "support/file.h"

#include <set>
#include <thread>

namespace raystack::cli {

namespace fs = std::filesystem;

ImageWatch::ImageWatch(std::optional<fs::path> named) : named_(std::move(named)), before_(look()) {
    // File times are coarse, and a quick second run would give a file the time that it already has.
    constexpr std::chrono::milliseconds tick(20);
    for (const auto& [path, time] : before_)
        if (std::chrono::abs(fs::file_time_type::clock::now() - time) < tick)
            std::this_thread::sleep_for(tick);
}

ImageWatch::Times ImageWatch::look() const {
    static const std::set<std::string> extensions = {".png", ".ppm", ".pgm", ".pfm", ".exr",
                                                     ".hdr", ".bmp", ".tga", ".jpg", ".jpeg"};
    Times times;
    std::error_code error;
    const auto add = [&](const fs::path& path) {
        if (fs::is_regular_file(path, error)) times[path] = fs::last_write_time(path, error);
    };
    if (named_) {
        add(*named_);
        return times;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(".", error))
        if (extensions.contains(extension_of(entry.path()))) add(entry.path().filename());
    return times;
}

std::optional<fs::path> ImageWatch::newest_change() const {
    std::optional<fs::path> newest;
    const Times now = look();
    for (const auto& [path, time] : now) {
        if (before_.contains(path) && before_.at(path) == time) continue;
        if (!newest || time > now.at(*newest)) newest = path;
    }
    return newest;
}

PublishedImage to_published(const std::string& name, Raster raster) {
    const Raster linear = to_linear(std::move(raster));
    PublishedImage image{name, {}, linear.width, linear.height};
    image.pixels.reserve(linear.pixels.size());
    for (const auto& [red, green, blue, alpha] : linear.pixels) image.pixels.push_back({red, green, blue});
    return image;
}

void save_published(const fs::path& path, const PublishedImage& image) {
    save_image(path, to_image(image.width, image.height, image.pixels), 0, ToneMap::None);
}

} // namespace raystack::cli
