#include "import/gltf/draco.h"

#include "support/error.h"

#include <draco/compression/decode.h>
#include <fmt/core.h>

#include <cstring>

namespace raystack::gltf {
namespace {

Json compression_of(const tinygltf::Primitive& primitive) {
    return {primitive.extensions, "KHR_draco_mesh_compression"};
}

/// With a buffer and a view of its own. Returns its index.
int add_accessor(Document& document, tinygltf::Accessor accessor, std::vector<unsigned char> bytes) {
    tinygltf::BufferView& view = document.bufferViews.emplace_back();
    view.buffer = static_cast<int>(document.buffers.size());
    view.byteLength = bytes.size();
    document.buffers.emplace_back().data = std::move(bytes);
    accessor.bufferView = static_cast<int>(document.bufferViews.size()) - 1;
    accessor.byteOffset = 0;
    document.accessors.push_back(std::move(accessor));
    return static_cast<int>(document.accessors.size()) - 1;
}

int component_type_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default: return -1; // refused if it is ever read
    }
}

int add_attribute(Document& document, tinygltf::Accessor accessor, const draco::Mesh& mesh, int id) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
    if (attribute == nullptr ||
        attribute->num_components() != tinygltf::GetNumComponentsInType(accessor.type))
        throw InputError(fmt::format("the Draco data has no attribute {} that fits its accessor", id));
    accessor.count = mesh.num_points();
    accessor.componentType = component_type_of(attribute->data_type());
    const auto size = static_cast<std::size_t>(attribute->byte_stride());
    std::vector<unsigned char> bytes(accessor.count * size);
    for (std::uint32_t point = 0; point < accessor.count; ++point)
        attribute->GetMappedValue(draco::PointIndex(point), &bytes[point * size]);
    return add_accessor(document, std::move(accessor), std::move(bytes));
}

int add_indices(Document& document, const draco::Mesh& mesh) {
    std::vector<unsigned char> bytes(mesh.num_faces() * sizeof(std::uint32_t) * 3);
    for (std::size_t corner = 0; corner < std::size_t{3} * mesh.num_faces(); ++corner) {
        const std::uint32_t point =
            mesh.face(draco::FaceIndex(static_cast<std::uint32_t>(corner / 3)))[corner % 3].value();
        std::memcpy(&bytes[corner * sizeof point], &point, sizeof point);
    }
    tinygltf::Accessor accessor;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.count = std::size_t{3} * mesh.num_faces();
    return add_accessor(document, std::move(accessor), std::move(bytes));
}

void decompress(Document& document, tinygltf::Primitive& primitive) {
    const Json compression = compression_of(primitive);
    const int view = compression["bufferView"].integer(-1);
    const std::string_view bytes = view_bytes(document, view);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw InputError(
            fmt::format("buffer view {} is not valid Draco data: {}", view, decoded.status().error_msg()));

    const draco::Mesh& mesh = *decoded.value();
    for (auto& [name, accessor] : primitive.attributes)
        if (const Json id = compression["attributes"][name])
            accessor = add_attribute(document, item_at(document.accessors, accessor, "accessor"), mesh,
                                     id.integer(-1));
    primitive.indices = add_indices(document, mesh);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

} // namespace

bool has_draco(const Document& document) {
    for (const tinygltf::Mesh& mesh : document.meshes)
        for (const tinygltf::Primitive& primitive : mesh.primitives)
            if (compression_of(primitive)) return true;
    return false;
}

void decompress_draco(Document& document) {
    for (tinygltf::Mesh& mesh : document.meshes)
        for (tinygltf::Primitive& primitive : mesh.primitives)
            if (compression_of(primitive) && primitive.mode >= TINYGLTF_MODE_TRIANGLES)
                decompress(document, primitive);
}

} // namespace raystack::gltf
