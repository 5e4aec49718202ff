#include "render/tiles.h"

#include <algorithm>

namespace raystack {
namespace {

/// Copies an area between two arrays that each hold a window.
template <class Item>
void copy_area(Rect area, const std::vector<Item>& from, Rect from_window, std::vector<Item>& to,
               Rect to_window) {
    for (int y = area.y; y < area.y + area.height; ++y)
        std::copy_n(&from[from_window.index_of(area.x, y)], area.width, &to[to_window.index_of(area.x, y)]);
}

bool continues(const Tile& above, const Tile& run) {
    return above.samples == run.samples && above.area.x == run.area.x && above.area.width == run.area.width &&
           above.area.y + above.area.height == run.area.y;
}

} // namespace

std::vector<Tile> Sums::unfinished(int spp) const {
    if (pixels.empty()) return {{window}};
    std::vector<Tile> tiles;
    for (int y = window.y; y < window.y + window.height; ++y) {
        const FilmPixel* row = &pixels[window.index_of(window.x, y)];
        for (int start = 0, end = 0; start < window.width; start = end) {
            while (end < window.width && row[end].next_sample == row[start].next_sample) ++end;
            const Tile run{{window.x + start, y, end - start, 1}, row[start].next_sample};
            if (run.samples >= spp) continue;
            if (!tiles.empty() && continues(tiles.back(), run))
                ++tiles.back().area.height;
            else
                tiles.push_back(run);
        }
    }
    return tiles;
}

double Sums::share_of(int spp) const {
    double samples = 0;
    for (const FilmPixel& pixel : pixels) samples += pixel.next_sample;
    return samples / spp / static_cast<double>(window.size());
}

Sums Sums::part(Rect area) const {
    if (pixels.empty()) return {area};
    Sums inside{area, std::vector<FilmPixel>(area.size())};
    copy_area(area, pixels, window, inside.pixels, area);
    return inside;
}

void Sums::replace(const Sums& part) {
    pixels.resize(window.size());
    copy_area(part.window, part.pixels, part.window, pixels, window);
}

Developed Sums::develop() const {
    Developed developed{{window.width, window.height, std::vector<Color>(window.size())}};
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        const FilmPixel& pixel = pixels[index];
        if (pixel.next_sample > 0) developed.image.pixels[index] = pixel.mean(pixel.next_sample);
        developed.rays += pixel.rays;
        developed.flagged += pixel.flagged ? 1 : 0;
    }
    return developed;
}

std::unique_ptr<Film> film_from(Device& device, const Sums& sums) {
    std::unique_ptr<Film> film = device.make_film(sums.window);
    if (!sums.pixels.empty()) film->restore(sums.pixels);
    return film;
}

Image in_frame(Image picture, Rect window, const Settings& settings) {
    const Rect frame{0, 0, settings.width, settings.height};
    if (window.size() == frame.size()) return picture;
    Image whole{frame.width, frame.height, std::vector<Color>(frame.size())};
    copy_area(window, picture.pixels, window, whole.pixels, frame);
    return whole;
}

} // namespace raystack
