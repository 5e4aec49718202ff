// A parsed glTF file. tinygltf checks few indices and no ranges, so everything goes through these.
#pragma once

#include "import/model_builder.h"

#include <tiny_gltf.h>

#include <string_view>

namespace raystack::gltf {

using Document = tinygltf::Model;

/// Parses the file and loads its buffers, refuses what it requires and we lack, and warns of the other
/// extensions that we lack. Each image's encoded bytes go to the builder, under its own index.
Document parse_document(std::string bytes, ModelBuilder& builder);

/// The file that a URI means. Some exporters do not escape a name that has "%" in it.
std::filesystem::path find_uri(const std::filesystem::path& folder, std::string_view uri);

[[noreturn]] void fail_missing(std::string_view noun, int index);

/// Throws InputError if there is no such item.
template <class Item>
const Item& item_at(const std::vector<Item>& items, int index, std::string_view noun) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) fail_missing(noun, index);
    return items[index];
}

/// The bytes of a buffer view. Throws InputError if they are not all in the buffer.
std::string_view view_bytes(const Document& document, int view);

/// An extension's JSON. Looking into what is absent, or of another type, gives the fallback.
class Json {
public:
    Json(const tinygltf::ExtensionMap& extensions, const std::string& name);

    explicit operator bool() const { return value_ != nullptr; }
    Json operator[](const std::string& key) const;

    float number(float fallback) const;
    int integer(int fallback) const;
    float element(int index, float fallback) const;
    Color color(float fallback) const {
        return {element(0, fallback), element(1, fallback), element(2, fallback)};
    }

private:
    explicit Json(const tinygltf::Value* value) : value_(value) {}

    const tinygltf::Value* value_ = nullptr;
};

} // namespace raystack::gltf
