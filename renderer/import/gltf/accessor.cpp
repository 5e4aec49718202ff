#include "import/gltf/accessor.h"

#include "support/error.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <limits>

namespace raystack::gltf {
namespace {

/// Elements as they lie in a buffer.
struct Run {
    std::string_view view;
    std::size_t offset = 0;
    std::size_t stride = 0; ///< 0 when tightly packed
    std::size_t count = 0;
    std::size_t components = 1;
    int component_type = 0;
    bool normalized = false;
};

template <class Element, class Stored>
std::vector<Element> decode_as(const Run& run) {
    using Scalar = std::conditional_t<std::is_integral_v<Element>, Element, float>;
    if (std::is_integral_v<Scalar> && !std::is_unsigned_v<Stored>)
        throw InputError("holds indices that are not unsigned integers");

    const std::size_t size = run.components * sizeof(Stored);
    const std::size_t stride = run.stride != 0 ? run.stride : size;
    if (run.count == 0) return {};
    if (run.offset > run.view.size() || size > run.view.size() - run.offset ||
        run.count - 1 > (run.view.size() - run.offset - size) / stride)
        throw InputError("runs past the end of its buffer view");

    std::vector<Element> elements(run.count);
    std::array<Scalar, sizeof(Element) / 4> scalars{};
    scalars.fill(1);
    for (std::size_t i = 0; i < run.count; ++i) {
        for (std::size_t component = 0; component < run.components; ++component) {
            Stored stored{};
            std::memcpy(&stored, &run.view[run.offset + i * stride + component * sizeof stored],
                        sizeof stored);
            Scalar& scalar = scalars[component];
            scalar = static_cast<Scalar>(+stored);
            if constexpr (std::is_integral_v<Stored> && !std::is_integral_v<Scalar>)
                if (run.normalized)
                    scalar = maximum(scalar / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
        }
        elements[i] = std::bit_cast<Element>(scalars);
    }
    return elements;
}

template <class Element>
std::vector<Element> decode(const Run& run) {
    switch (run.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return decode_as<Element, std::int8_t>(run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return decode_as<Element, std::uint8_t>(run);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return decode_as<Element, std::int16_t>(run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return decode_as<Element, std::uint16_t>(run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return decode_as<Element, std::uint32_t>(run);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return decode_as<Element, float>(run);
    default: throw InputError(fmt::format("has the unknown component type {}", run.component_type));
    }
}

template <class Element>
void apply_sparse(const Document& document, const tinygltf::Accessor& accessor, Run layout,
                  std::vector<Element>& elements) {
    const auto& sparse = accessor.sparse;
    layout.view = view_bytes(document, sparse.values.bufferView);
    layout.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    layout.stride = 0;
    layout.count = static_cast<std::size_t>(sparse.count);
    const std::vector<Element> values = decode<Element>(layout);
    const auto places = decode<std::uint32_t>({.view = view_bytes(document, sparse.indices.bufferView),
                                               .offset = static_cast<std::size_t>(sparse.indices.byteOffset),
                                               .count = layout.count,
                                               .component_type = sparse.indices.componentType});
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] >= elements.size()) throw InputError("has a sparse index past its end");
        elements[places[i]] = values[i];
    }
}

template <class Element>
std::vector<Element> read(const Document& document, const tinygltf::Accessor& accessor) {
    constexpr int wanted = sizeof(Element) / 4;
    const int components = tinygltf::GetNumComponentsInType(accessor.type);
    if (components != wanted && !(wanted == 4 && components == 3))
        throw InputError(fmt::format("has {} components where {} are needed", components, wanted));

    Run run{.offset = accessor.byteOffset,
            .count = accessor.count,
            .components = static_cast<std::size_t>(components),
            .component_type = accessor.componentType,
            .normalized = accessor.normalized};
    std::vector<Element> elements;
    if (accessor.bufferView >= 0) {
        run.view = view_bytes(document, accessor.bufferView);
        run.stride = document.bufferViews[accessor.bufferView].byteStride;
        elements = decode<Element>(run);
    } else {
        elements.resize(accessor.count);
    }
    if (accessor.sparse.isSparse) apply_sparse(document, accessor, run, elements);
    return elements;
}

} // namespace

template <class Element>
std::vector<Element> read_accessor(const Document& document, int index) {
    const tinygltf::Accessor& accessor = item_at(document.accessors, index, "accessor");
    try {
        return read<Element>(document, accessor);
    } catch (const InputError& error) {
        throw InputError(fmt::format("accessor {}: {}", index, error.cause()));
    }
}

template std::vector<std::uint32_t> read_accessor(const Document&, int);
template std::vector<Vec2> read_accessor(const Document&, int);
template std::vector<Vec3> read_accessor(const Document&, int);
template std::vector<Vec4> read_accessor(const Document&, int);

} // namespace raystack::gltf
