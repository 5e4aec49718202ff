#include "import/gltf/document.h"

#include "import/file_search.h"
#include "import/gltf/plain_json.h"
#include "import/text.h"
#include "support/error.h"
#include "support/file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace raystack::gltf {
namespace {

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    if (bytes.size() < at + sizeof word) throw InputError("the file is truncated");
    std::memcpy(&word, &bytes[at], sizeof word);
    return word;
}

Chunks split_glb(std::string_view bytes) {
    if (const std::uint32_t version = word_at(bytes, 4); version != 2)
        throw InputError(fmt::format("this is glTF {}, and only 2.0 is supported", version));
    const std::uint32_t length = word_at(bytes, 8);
    if (length > bytes.size())
        throw InputError(fmt::format("the file is truncated: {} of {} bytes", bytes.size(), length));
    Chunks chunks;
    for (std::size_t at = 12; at + 8 <= length;) {
        const std::size_t size = word_at(bytes, at);
        if (size > length - at - 8)
            throw InputError(fmt::format("the chunk at byte {} runs past the end of the file", at));
        const std::string_view type = bytes.substr(at + 4, 4);
        if (type == "JSON" && chunks.json.empty()) chunks.json = bytes.substr(at + 8, size);
        if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = bytes.substr(at + 8, size);
        at += 8 + size;
    }
    return chunks;
}

/// Without these a model has the right shape and a plainer surface, which beats refusing it.
bool is_only_for_looks(std::string_view extension) {
    const std::string_view subject = extension.substr(extension.find('_') + 1);
    return subject.starts_with("materials_") || subject.starts_with("texture_") ||
           subject.starts_with("technique");
}

void check_extensions(PlainJson& plain, ModelBuilder& builder) {
    for (const std::string& extension : plain.required_extensions)
        if (!is_supported(extension) && !is_only_for_looks(extension))
            throw InputError(
                fmt::format("the file requires the extension {}, which is not supported", extension));
    plain.extensions.merge(plain.required_extensions);
    for (const std::string& extension : plain.extensions)
        if (!is_supported(extension)) builder.leave_out("the extension " + extension);
}

/// Whatever media type it names, since tinygltf knows only a few. Empty if it is not base64.
std::vector<unsigned char> data_in_uri(std::string_view uri) {
    const std::size_t start = std::min(uri.find(";base64,"), uri.size());
    std::vector<unsigned char> data;
    std::string type;
    tinygltf::DecodeDataURI(&data, type,
                            std::string("data:application/octet-stream").append(uri.substr(start)), 0, false);
    return data;
}

void load_buffers(const PlainJson& plain, std::string_view binary, const std::filesystem::path& folder,
                  Document& document) {
    for (const Resource& buffer : plain.buffers) {
        const std::size_t index = document.buffers.size();
        std::vector<unsigned char>& data = document.buffers.emplace_back().data;
        if (buffer.uri.empty()) {
            if (index > 0) continue; // it stands in for compressed data, and is an error only if read
            data.assign(binary.begin(), binary.end());
        } else if (buffer.uri.starts_with("data:")) {
            data = data_in_uri(buffer.uri);
        } else {
            try {
                const std::string bytes = read_file(find_uri(folder, buffer.uri));
                data.assign(bytes.begin(), bytes.end());
            } catch (const InputError& error) {
                throw InputError(fmt::format("buffer {}: {}", index, error.what()));
            }
        }
        if (data.size() < buffer.length)
            throw InputError(
                fmt::format("buffer {} is truncated: {} of {} bytes", index, data.size(), buffer.length));
    }
}

void hold_images(const PlainJson& plain, Document& document, ModelBuilder& builder) {
    for (const Resource& source : plain.images) {
        tinygltf::Image& image = document.images.emplace_back();
        image.name = source.name;
        if (source.uri.starts_with("data:")) {
            const std::vector<unsigned char> data = data_in_uri(source.uri);
            builder.hold_image({data.begin(), data.end()});
        } else {
            image.uri = source.uri;
            builder.hold_image(source.view >= 0 ? std::string(view_bytes(document, source.view)) : "");
        }
    }
}

Document parse_plain(const std::string& text, ModelBuilder& builder) {
    if (text.size() > UINT32_MAX) throw InputError("its JSON is larger than 4 GiB");
    Document document;
    std::string errors;
    std::string remarks;
    const bool parsed = tinygltf::TinyGLTF().LoadASCIIFromString(&document, &errors, &remarks, text.data(),
                                                                 static_cast<unsigned>(text.size()), "");
    std::string_view lines = trimmed(errors);
    const std::string first_error(take_line(lines));
    if (!parsed) throw InputError("cannot read it as glTF: " + first_error);
    if (!errors.empty()) builder.warn("a faulty part of the file was skipped: " + first_error);

    for (tinygltf::Mesh& mesh : document.meshes)
        for (tinygltf::Primitive& primitive : mesh.primitives)
            if (primitive.extras.Has("indices"))
                primitive.indices = primitive.extras.Get("indices").GetNumberAsInt();
    return document;
}

} // namespace

Document parse_document(std::string bytes, ModelBuilder& builder) {
    const bool is_binary = bytes.starts_with("glTF");
    if (!is_binary) bytes = to_utf8(std::move(bytes));
    const Chunks chunks = is_binary ? split_glb(bytes) : Chunks{bytes};
    PlainJson plain = make_plain(chunks.json);
    check_extensions(plain, builder);
    if (plain.has_animations) builder.leave_out("animation");
    if (plain.has_skins) builder.leave_out("skins (meshes keep their bind pose)");

    Document document = parse_plain(plain.text, builder);
    load_buffers(plain, chunks.binary, builder.file().parent_path(), document);
    hold_images(plain, document, builder);
    return document;
}

std::filesystem::path find_uri(const std::filesystem::path& folder, std::string_view uri) {
    std::filesystem::path decoded = find_file(folder, percent_decoded(uri));
    if (file_exists(decoded)) return decoded;
    const std::filesystem::path literal = find_file(folder, uri);
    return file_exists(literal) ? literal : decoded;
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
