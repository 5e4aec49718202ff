// Light from infinitely far away. An image has +Y along its top row and +X at its centre, as in Blender.
#pragma once

#include <raystack/kernel/scene_view.h>
#include <raystack/kernel/warps.h>

namespace raystack::kernel {

RS_DEVICE float distance_from_poles(Vec3 direction) {
    return safe_root(fused(direction.x, direction.x, direction.z * direction.z));
}

RS_DEVICE Vec2 environment_uv(const EnvironmentView& environment, Vec3 direction) {
    const float u = angle_in_turns(direction.z, direction.x) + 0.5F + environment.rotation;
    return {u - round_down(u), 2 * angle_in_turns(distance_from_poles(direction), direction.y)};
}

/// The part of an image between four texels' centres, where it is bilinear. There is a row of these more than
/// of texels, and the first and the last are half as tall.
class SkyPatch {
public:
    RS_DEVICE SkyPatch(const EnvironmentView& sky, int column, int row)
        : sky_(sky), column_(column), row_(row) {
        const int right = column + 1 < sky.width ? column + 1 : 0;
        const U64 upper = static_cast<U64>(maximum(row - 1, 0)) * static_cast<U64>(sky.width);
        const U64 lower = static_cast<U64>(minimum(row, sky.height - 1)) * static_cast<U64>(sky.width);
        corners_[0] = sky.texels[upper + column].xyz();
        corners_[1] = sky.texels[upper + right].xyz();
        corners_[2] = sky.texels[lower + column].xyz();
        corners_[3] = sky.texels[lower + right].xyz();
    }

    /// The patch in that direction, and the place in it.
    RS_DEVICE static SkyPatch towards(const EnvironmentView& sky, Vec3 direction, Vec2& place) {
        const Vec2 uv = environment_uv(sky, direction);
        const float x = fused(uv.x, static_cast<float>(sky.width), -0.5F);
        const float y = fused(uv.y, static_cast<float>(sky.height), 0.5F);
        place = {x - round_down(x), y - round_down(y)};
        return {sky, x < 0 ? sky.width - 1 : minimum(to_int(x), sky.width - 1),
                clamped(to_int(y), 0, sky.height)};
    }

    RS_DEVICE Color at(Vec2 place) const {
        return mix(mix(corners_[0], corners_[1], place.x), mix(corners_[2], corners_[3], place.x), place.y);
    }

    /// A place, by its luminance.
    RS_DEVICE Vec2 sample(Vec2 u) const {
        const float left[2] = {luminance(corners_[0]), luminance(corners_[2])};
        const float right[2] = {luminance(corners_[1]), luminance(corners_[3])};
        const float down = sample_ramp(u.y, left[0] + right[0], left[1] + right[1]);
        return {sample_ramp(u.x, mix(left[0], left[1], down), mix(right[0], right[1], down)), down};
    }

    RS_DEVICE Vec2 uv(Vec2 place) const {
        const float top = maximum(static_cast<float>(row_) - 0.5F, 0.0F);
        return {ratio(static_cast<float>(column_) + 0.5F + place.x, static_cast<float>(sky_.width)),
                ratio(fused(place.y, is_polar() ? 0.5F : 1, top), static_cast<float>(sky_.height))};
    }

    /// Of choosing this patch and then that place, per unit solid angle, at a latitude with that sine.
    RS_DEVICE float pdf(Vec2 place, float sine) const {
        const Resident<float> columns = sky_.column_cdf(row_);
        const float chance =
            (sky_.row_cdf[row_ + 1] - sky_.row_cdf[row_]) * (columns[column_ + 1] - columns[column_]);
        const float patches =
            static_cast<float>(sky_.width) * static_cast<float>(sky_.height) * (is_polar() ? 2.0F : 1);
        const float within = ratio(luminance(at(place)), luminance(at({0.5F, 0.5F})));
        return sine > 0 ? ratio(chance * patches * within, 2 * pi * pi * sine) : 0;
    }

private:
    RS_DEVICE bool is_polar() const { return row_ == 0 || row_ == sky_.height; }

    const EnvironmentView& sky_;
    int column_, row_;
    Color corners_[4]; ///< row by row
};

RS_DEVICE Color environment_radiance(const EnvironmentView& environment, Vec3 direction) {
    if (environment.texels == nullptr) return environment.scale;
    Vec2 place{};
    const SkyPatch patch = SkyPatch::towards(environment, direction, place);
    return environment.scale * patch.at(place);
}

struct EnvironmentSample {
    Vec3 direction;
    Color radiance;
    float pdf; ///< per unit solid angle
};

/// An image is sampled by its brightness, and a uniform sky by the cosine to `normal`.
RS_DEVICE EnvironmentSample sample_environment(const EnvironmentView& environment, Vec3 normal, Vec2 u) {
    if (environment.texels == nullptr) {
        const Vec3 local = sample_cosine_hemisphere(u);
        return {Basis::around(normal).to_world(local), environment.scale, local.z * inverse_pi};
    }
    const CdfSample row = sample_cdf(environment.row_cdf, environment.height + 1, u.y);
    const CdfSample column = sample_cdf(environment.column_cdf(row.index), environment.width, u.x);
    const SkyPatch patch(environment, column.index, row.index);
    const Vec2 place = patch.sample({column.remainder, row.remainder});
    const Vec2 uv = patch.uv(place);
    const SineCosine around = sine_cosine(uv.x - 0.5F - environment.rotation);
    const SineCosine down = sine_cosine(0.5F * uv.y);
    return {{down.sine * around.cosine, down.cosine, down.sine * around.sine},
            environment.scale * patch.at(place),
            patch.pdf(place, down.sine)};
}

RS_DEVICE float environment_pdf(const EnvironmentView& environment, Vec3 normal, Vec3 direction) {
    if (environment.texels == nullptr) return maximum(dot(normal, direction), 0.0F) * inverse_pi;
    Vec2 place{};
    const SkyPatch patch = SkyPatch::towards(environment, direction, place);
    return patch.pdf(place, distance_from_poles(direction));
}

} // namespace raystack::kernel
