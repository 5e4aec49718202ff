#pragma once

#include <raystack/math/vector.h>

namespace raystack {

/// A 3x3 matrix by rows, with a vector in the fourth column, so that a GPU loads both in three steps.
struct Matrix34 {
    Vec4 rows[3];

    RS_DEVICE Vec3 column() const { return {rows[0].w, rows[1].w, rows[2].w}; }

    RS_DEVICE Vec3 times(Vec3 v) const {
        return {dot(rows[0].xyz(), v), dot(rows[1].xyz(), v), dot(rows[2].xyz(), v)};
    }

    RS_DEVICE Vec3 transposed_times(Vec3 v) const {
        return fused(rows[0].xyz(), v.x, fused(rows[1].xyz(), v.y, rows[2].xyz() * v.z));
    }

    /// The product with every entry taken as positive: what rounding errors in `times` scale with.
    RS_DEVICE Vec3 magnitude_times(Vec3 v) const {
        return {dot(absolute(rows[0].xyz()), v), dot(absolute(rows[1].xyz()), v),
                dot(absolute(rows[2].xyz()), v)};
    }
};

/// A right-handed orthonormal basis.
struct Basis {
    Vec3 x, y, z;

    /// Around a unit vector, without a branch (Duff et al., "Building an Orthonormal Basis, Revisited").
    RS_DEVICE static Basis around(Vec3 z) {
        const float sign = with_sign_of(1, z.z);
        const float a = -reciprocal(sign + z.z);
        const float b = z.x * z.y * a;
        return {
            {fused(sign * z.x, z.x * a, 1), sign * b, -sign * z.x}, {b, fused(z.y, z.y * a, sign), -z.y}, z};
    }

    RS_DEVICE Vec3 to_local(Vec3 v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
    RS_DEVICE Vec3 to_world(Vec3 v) const { return fused(x, v.x, fused(y, v.y, z * v.z)); }
};

} // namespace raystack
