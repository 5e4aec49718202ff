// Parts of a frame, and how far each has got.
#pragma once

#include "device/device.h"
#include "device/film_pixel.h"

namespace raystack {

/// Pixels that all have the same number of samples so far.
struct Tile {
    Rect area;
    int samples = 0;
};

/// The running sums of a window of the frame, row by row. None stands for no samples.
struct Sums {
    Rect window;
    std::vector<FilmPixel> pixels;

    /// The pixels that have fewer than `spp` samples, from the top.
    std::vector<Tile> unfinished(int spp) const;

    /// How much of that many samples a pixel it has, from 0 to 1.
    double share_of(int spp) const;

    /// The area must be inside the window.
    Sums part(Rect area) const;
    void replace(const Sums& part);

    /// Each pixel's mean of as many samples as it has, or black if it has none.
    Developed develop() const;
};

std::unique_ptr<Film> film_from(Device& device, const Sums& sums);

/// Puts a window's picture in its place in a black frame of the settings' size.
Image in_frame(Image picture, Rect window, const Settings& settings);

} // namespace raystack
