#include "import/gltf/document.h"

#include "import/file_search.h"
#include "import/text.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace raystack::gltf {
namespace {

namespace fs = std::filesystem;

bool is_supported(std::string_view extension) {
    constexpr std::array<std::string_view, 10> supported{
        "KHR_lights_punctual",    "KHR_materials_emissive_strength",
        "KHR_materials_ior",      "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_specular", "KHR_materials_transmission",
        "KHR_materials_unlit",    "KHR_materials_volume",
        "KHR_mesh_quantization",  "KHR_texture_transform"};
    return std::ranges::count(supported, extension) != 0;
}

/// Finds buffers as we find any file, and never in the working folder. A template, because one of the
/// callbacks came with tinygltf 2.8.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks files_in(fs::path& folder) {
    Callbacks callbacks{};
    callbacks.user_data = &folder;
    callbacks.ExpandFilePath = [](const std::string& reference, void* base) {
        return find_file(*static_cast<fs::path*>(base), reference).string();
    };
    callbacks.FileExists = [](const std::string& path, void*) {
        std::error_code error; // an empty image would fail the whole model
        return fs::file_size(path, error) > 0 && !error;
    };
    callbacks.ReadWholeFile = tinygltf::ReadWholeFile;
    callbacks.WriteWholeFile = tinygltf::WriteWholeFile;
    if constexpr (requires { callbacks.GetFileSizeInBytes; })
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path, void*) {
            std::error_code error;
            *size = fs::file_size(path, error);
            return !error;
        };
    return callbacks;
}

/// Stands in for the decoder, and keeps the bytes of a data URI. Those of a buffer view are unchecked here.
bool keep_encoded(tinygltf::Image* image, int, std::string*, std::string*, int, int,
                  const unsigned char* bytes, int size, void*) {
    if (image->bufferView < 0 && image->uri.empty()) image->image.assign(bytes, bytes + size);
    return true;
}

void require_whole_glb(std::string_view bytes) {
    std::array<std::uint32_t, 3> header{0, 2, 20}; // magic, version, length
    if (bytes.size() >= sizeof header) std::memcpy(header.data(), bytes.data(), sizeof header);
    if (header[1] != 2)
        throw InputError(fmt::format("this is glTF {}, and only 2.0 is supported", header[1]));
    if (header[2] > bytes.size())
        throw InputError(fmt::format("the file is truncated: {} of {} bytes", bytes.size(), header[2]));
}

std::string first_line(std::string_view text) {
    constexpr std::size_t longest = 300; // a message may quote a whole data URI
    text = trimmed(text);
    return to_utf8(std::string(take_line(text).substr(0, longest)));
}

} // namespace

Document parse_document(std::string bytes, ModelBuilder& builder) {
    const bool binary = bytes.starts_with("glTF");
    if (binary)
        require_whole_glb(bytes);
    else
        bytes = to_utf8(std::move(bytes));
    if (bytes.size() > UINT32_MAX) throw InputError("the file is larger than 4 GiB");
    const auto size = static_cast<unsigned>(bytes.size());

    fs::path folder = builder.file().parent_path();
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(files_in(folder));
    parser.SetImageLoader(keep_encoded, nullptr);
    Document document;
    std::string errors;
    std::string missing_images; // reported when they are loaded
    const bool parsed =
        binary ? parser.LoadBinaryFromMemory(&document, &errors, &missing_images,
                                             reinterpret_cast<const unsigned char*>(bytes.data()), size, "")
               : parser.LoadASCIIFromString(&document, &errors, &missing_images, bytes.data(), size, "");

    // These two come first, since either is the real cause of whatever else went wrong.
    if (!document.asset.version.empty() && !document.asset.version.starts_with('2'))
        throw InputError(fmt::format("this is glTF {}, and only 2.0 is supported", document.asset.version));
    for (const std::string& extension : document.extensionsRequired)
        if (!is_supported(extension))
            throw InputError(
                fmt::format("the file requires the extension {}, which is not supported", extension));
    if (!parsed) throw InputError("cannot read it as glTF: " + first_line(errors));
    if (!errors.empty()) builder.warn("a faulty part of the file was skipped: " + first_line(errors));

    for (const std::string& extension : document.extensionsUsed)
        if (!is_supported(extension)) builder.leave_out("the extension " + extension);
    for (const tinygltf::Image& image : document.images)
        builder.hold_image(image.bufferView >= 0 ? std::string(view_bytes(document, image.bufferView))
                                                 : std::string(image.image.begin(), image.image.end()));
    return document;
}

void fail_missing(std::string_view noun, int index) {
    throw InputError(fmt::format("the file refers to {} {}, which it does not have", noun, index));
}

std::string_view view_bytes(const Document& document, int view) {
    const tinygltf::BufferView& range = item_at(document.bufferViews, view, "buffer view");
    const std::vector<unsigned char>& buffer = item_at(document.buffers, range.buffer, "buffer").data;
    if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset)
        throw InputError(fmt::format("buffer view {} runs past the end of its buffer", view));
    return {reinterpret_cast<const char*>(buffer.data()) + range.byteOffset, range.byteLength};
}

Json::Json(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    if (const auto found = extensions.find(name); found != extensions.end()) value_ = &found->second;
}

Json Json::operator[](const std::string& key) const {
    return Json(value_ != nullptr && value_->Has(key) ? &value_->Get(key) : nullptr);
}

float Json::number(float fallback) const {
    return value_ != nullptr && value_->IsNumber() ? static_cast<float>(value_->GetNumberAsDouble())
                                                   : fallback;
}

int Json::integer(int fallback) const {
    return value_ != nullptr && value_->IsInt() ? value_->GetNumberAsInt() : fallback;
}

float Json::element(int index, float fallback) const {
    const bool present = value_ != nullptr && static_cast<std::size_t>(index) < value_->ArrayLen();
    return present ? Json(&value_->Get(index)).number(fallback) : fallback;
}

} // namespace raystack::gltf
