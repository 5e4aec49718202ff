// tinygltf takes a value of the wrong type for an absent one, and refuses some valid files. So the JSON is
// checked and put in a plain form first, and the buffers and images are kept from it.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace raystack::gltf {

/// A buffer or an image.
struct Resource {
    std::string name;
    std::string uri;
    std::size_t length = 0; ///< of a buffer
    int view = -1;          ///< of an image
};

struct PlainJson {
    /// Without buffers, images, animations, skins or extras. A primitive's `indices` is in its `extras`,
    /// since tinygltf refuses an accessor of indices that has no buffer view.
    std::string text;
    std::vector<Resource> buffers, images;
    std::set<std::string> extensions, required_extensions;
    bool has_animations = false;
    bool has_skins = false;
};

bool is_supported(std::string_view extension);

/// Throws InputError for text that is not glTF 2, naming the place.
PlainJson make_plain(std::string_view text);

} // namespace raystack::gltf
