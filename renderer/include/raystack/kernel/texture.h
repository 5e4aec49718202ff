// Texture lookups, filtered in software: a GPU's texture units round differently from any CPU.
#pragma once

#include <raystack/kernel/scene_view.h>

namespace raystack::kernel {

RS_DEVICE int wrapped(int index, int size, Edge edge) {
    if (index >= 0 && index < size) return index;
    if (edge == Edge::Clamp) return index < 0 ? 0 : size - 1;
    const int period = edge == Edge::Mirror ? 2 * size : size;
    const int phase = (index % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
}

template <class Channel>
struct alignas(4 * sizeof(Channel)) Rgba {
    Channel r, g, b, a;
};

template <class Channel>
RS_DEVICE Vec4 decoded(const TextureView& texture, U64 index, float unit) {
    const Rgba<Channel> texel = static_cast<const Rgba<Channel>*>(texture.texels)[index];
    const Vec4 linear = Vec4{static_cast<float>(texel.r), static_cast<float>(texel.g),
                             static_cast<float>(texel.b), static_cast<float>(texel.a)} *
                        unit;
    if (texture.decode == nullptr) return linear;
    return {texture.decode[texel.r], texture.decode[texel.g], texture.decode[texel.b], linear.w};
}

RS_DEVICE Vec4 texel(const TextureView& texture, int x, int y) {
    const U64 index = static_cast<U64>(y) * static_cast<U64>(texture.width) + static_cast<U64>(x);
    if (texture.format == Texels::Byte) return decoded<U8>(texture, index, 1.0F / 255);
    if (texture.format == Texels::Short) return decoded<U16>(texture, index, 1.0F / 65535);
    return static_cast<const Vec4*>(texture.texels)[index];
}

/// Linear RGBA at `uv`, which is (0, 0) at the image's top left corner and (1, 1) at its bottom right.
RS_DEVICE Vec4 filtered(const TextureView& texture, Vec2 uv) {
    const float shift = texture.nearest ? 0 : -0.5F;
    const float x = fused(uv.x, static_cast<float>(texture.width), shift);
    const float y = fused(uv.y, static_cast<float>(texture.height), shift);
    const int column = to_int(round_down(x));
    const int row = to_int(round_down(y));
    const int left = wrapped(column, texture.width, texture.edge_u);
    const int top = wrapped(row, texture.height, texture.edge_v);
    const Vec4 corner = texel(texture, left, top);
    if (texture.nearest || !is_finite(x + y)) return corner;

    const int right = wrapped(column + 1, texture.width, texture.edge_u);
    const int bottom = wrapped(row + 1, texture.height, texture.edge_v);
    const float across = x - round_down(x);
    const Vec4 upper = corner + (texel(texture, right, top) - corner) * across;
    const Vec4 below = texel(texture, left, bottom);
    const Vec4 lower = below + (texel(texture, right, bottom) - below) * across;
    return upper + (lower - upper) * (y - round_down(y));
}

RS_DEVICE Vec2 transformed_uv(const TextureView& texture, Vec2 uv) {
    return {dot(texture.to_u, {uv.x, uv.y, 1}), dot(texture.to_v, {uv.x, uv.y, 1})};
}

} // namespace raystack::kernel
