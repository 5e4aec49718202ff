// The picture that a program wrote, for one that publishes none.
#pragma once

#include "analysis/raster.h"
#include "capture/program_run.h"

#include <filesystem>
#include <map>

namespace raystack::cli {

/// Notices the image files that appear or change in the working directory from now on.
class ImageWatch {
public:
    /// With `named`, that file is the only one watched.
    explicit ImageWatch(std::optional<std::filesystem::path> named);

    /// The one written last.
    std::optional<std::filesystem::path> newest_change() const;

private:
    using Times = std::map<std::filesystem::path, std::filesystem::file_time_type>;
    Times look() const;

    std::optional<std::filesystem::path> named_;
    Times before_;
};

PublishedImage to_published(const std::string& name, Raster raster);

/// A PNG is sRGB, with no exposure or tone map.
void save_published(const std::filesystem::path& path, const PublishedImage& image);

} // namespace raystack::cli
