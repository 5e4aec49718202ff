#include "image/image_file.h"

#include "image/exr.h"
#include "image/pfm.h"
#include "support/error.h"
#include "support/file.h"

#include <stb_image_write.h>

namespace raystack {
namespace {

std::string encode_png(const Image& image, float exposure, ToneMap tone_map) {
    const std::vector<std::uint8_t> pixels = to_display(image, exposure, tone_map);
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    std::string bytes;
    if (stbi_write_png_to_func(append, &bytes, image.width, image.height, 3, pixels.data(), 0) == 0)
        throw std::bad_alloc(); // its only way to fail
    return bytes;
}

} // namespace

void require_image_format(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension != ".png" && extension != ".exr" && extension != ".pfm")
        throw InputError("cannot write this kind of image: the name must end in .png, .exr or .pfm", path);
}

void save_image(const std::filesystem::path& path, const Image& image, float exposure, ToneMap tone_map) {
    require_image_format(path);
    if (image.pixels.empty()) throw InputError("cannot write an image that has no pixels", path);
    const std::string extension = extension_of(path);
    if (extension == ".png")
        write_file(path, encode_png(image, exposure, tone_map));
    else
        write_file(path, extension == ".exr" ? encode_exr(image) : encode_pfm(image));
}

} // namespace raystack
