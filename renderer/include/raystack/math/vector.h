// Small vectors. They are plain aggregates: `Vec3 v;` is uninitialised and `Vec3 v{};` is zero.
#pragma once

#include <raystack/math/scalar.h>

namespace raystack {

struct Vec2 {
    float x, y;
};

struct Vec3 {
    float x, y, z;

    RS_DEVICE float operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
};

/// Aligned, so that a GPU loads it with one instruction.
struct alignas(16) Vec4 {
    float x, y, z, w;

    RS_DEVICE Vec3 xyz() const { return {x, y, z}; }
};

/// Linear Rec.709 red, green and blue, in x, y and z.
using Color = Vec3;

// clang-format off
RS_DEVICE Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
RS_DEVICE Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
RS_DEVICE Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }
RS_DEVICE bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }

RS_DEVICE Vec3 splat(float s) { return {s, s, s}; }
RS_DEVICE Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
RS_DEVICE Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
RS_DEVICE Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
RS_DEVICE Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
RS_DEVICE Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
RS_DEVICE Vec3 operator*(float s, Vec3 a) { return a * s; }
RS_DEVICE Vec3 operator/(Vec3 a, float s) { return a * (1.0F / s); }
RS_DEVICE Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
RS_DEVICE Vec3& operator*=(Vec3& a, Vec3 b) { return a = a * b; }
RS_DEVICE Vec3& operator*=(Vec3& a, float s) { return a = a * s; }
RS_DEVICE Vec3& operator/=(Vec3& a, float s) { return a = a / s; }
RS_DEVICE bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

RS_DEVICE Vec4 operator+(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
RS_DEVICE Vec4 operator-(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
RS_DEVICE Vec4 operator*(Vec4 a, Vec4 b) { return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
RS_DEVICE Vec4 operator*(Vec4 a, float s) { return {a.x * s, a.y * s, a.z * s, a.w * s}; }
RS_DEVICE bool operator==(Vec4 a, Vec4 b) { return a.xyz() == b.xyz() && a.w == b.w; }

RS_DEVICE Vec3 absolute(Vec3 a) { return {absolute(a.x), absolute(a.y), absolute(a.z)}; }
RS_DEVICE Vec3 minimum(Vec3 a, Vec3 b) { return {minimum(a.x, b.x), minimum(a.y, b.y), minimum(a.z, b.z)}; }
RS_DEVICE Vec3 maximum(Vec3 a, Vec3 b) { return {maximum(a.x, b.x), maximum(a.y, b.y), maximum(a.z, b.z)}; }
RS_DEVICE float max_component(Vec3 a) { return maximum(a.x, maximum(a.y, a.z)); }
RS_DEVICE bool is_zero(Vec3 a) { return a.x == 0 && a.y == 0 && a.z == 0; }
RS_DEVICE bool is_finite(Vec3 a) { return is_finite(a.x) && is_finite(a.y) && is_finite(a.z); }

/// a * s + b, each component rounded once.
RS_DEVICE Vec3 fused(Vec3 a, float s, Vec3 b) { return {fused(a.x, s, b.x), fused(a.y, s, b.y), fused(a.z, s, b.z)}; }
RS_DEVICE Vec3 mix(Vec3 a, Vec3 b, float t) { return fused(b - a, t, a); }
RS_DEVICE float dot(Vec3 a, Vec3 b) { return fused(a.x, b.x, fused(a.y, b.y, a.z * b.z)); }
RS_DEVICE float length(Vec3 a) { return safe_root(dot(a, a)); }
RS_DEVICE Vec3 normalize(Vec3 a) { return a / length(a); }
RS_DEVICE float luminance(Color c) { return dot(c, {0.2126F, 0.7152F, 0.0722F}); }
// clang-format on

/// Accurate for nearly parallel vectors too, such as the edges of a sliver.
RS_DEVICE Vec3 cross(Vec3 a, Vec3 b) {
    return {difference_of_products(a.y, b.z, a.z, b.y), difference_of_products(a.z, b.x, a.x, b.z),
            difference_of_products(a.x, b.y, a.y, b.x)};
}

/// The unit vector along `a`, or `fallback` when `a` is too short, too long or not a number.
RS_DEVICE Vec3 normalize_or(Vec3 a, Vec3 fallback) {
    const float squared = dot(a, a);
    const Vec3 unit = a * reciprocal(safe_root(squared));
    return squared > 0x1p-100F && squared < 0x1p120F ? unit : fallback;
}

/// The mirror image of `w` about the unit vector `normal`. Both point away from the surface.
RS_DEVICE Vec3 reflect(Vec3 w, Vec3 normal) {
    return fused(normal, 2 * dot(w, normal), -w);
}

} // namespace raystack
