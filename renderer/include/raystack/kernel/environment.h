// Light from infinitely far away. An image has +Y along its top row and +X at its centre, as in Blender.
#pragma once

#include <raystack/kernel/texture.h>
#include <raystack/kernel/warps.h>

namespace raystack::kernel {

RS_DEVICE float distance_from_poles(Vec3 direction) {
    return safe_root(fused(direction.x, direction.x, direction.z * direction.z));
}

RS_DEVICE Vec2 environment_uv(const EnvironmentView& environment, Vec3 direction) {
    const float u = angle_in_turns(direction.z, direction.x) + 0.5F + environment.rotation;
    return {u - round_down(u), 2 * angle_in_turns(distance_from_poles(direction), direction.y)};
}

/// From a density over the image to one over directions, at a latitude with that sine.
RS_DEVICE float per_solid_angle(const TextureView& image, float texel_chance, float sine) {
    const float texels = static_cast<float>(image.width) * static_cast<float>(image.height);
    return sine > 0 ? ratio(texel_chance * texels, 2 * pi * pi * sine) : 0;
}

RS_DEVICE const float* column_cdf(const EnvironmentView& environment, int row) {
    return environment.column_cdfs + static_cast<U64>(row) * static_cast<U64>(environment.image.width + 1);
}

RS_DEVICE Color environment_at(const EnvironmentView& environment, Vec2 uv) {
    TextureView image = environment.image;
    image.format = Texels::Float; // it always is; saying so spares the kernel the other decoders
    return environment.scale * filtered(image, uv).xyz();
}

RS_DEVICE Color environment_radiance(const EnvironmentView& environment, Vec3 direction) {
    if (environment.image.texels == nullptr) return environment.scale;
    return environment_at(environment, environment_uv(environment, direction));
}

struct EnvironmentSample {
    Vec3 direction;
    Color radiance;
    float pdf; ///< per unit solid angle
};

/// An image is sampled by its brightness, and a uniform sky by the cosine to `normal`.
RS_DEVICE EnvironmentSample sample_environment(const EnvironmentView& environment, Vec3 normal, Vec2 u) {
    const TextureView& image = environment.image;
    if (image.texels == nullptr) {
        const Vec3 local = sample_cosine_hemisphere(u);
        return {Basis::around(normal).to_world(local), environment.scale, local.z * inverse_pi};
    }
    const CdfSample row = sample_cdf(environment.row_cdf, image.height, u.y);
    const CdfSample column = sample_cdf(column_cdf(environment, row.index), image.width, u.x);
    const Vec2 uv = {
        ratio(static_cast<float>(column.index) + column.remainder, static_cast<float>(image.width)),
        ratio(static_cast<float>(row.index) + row.remainder, static_cast<float>(image.height))};
    const SineCosine around = sine_cosine(uv.x - 0.5F - environment.rotation);
    const SineCosine down = sine_cosine(0.5F * uv.y);
    return {{down.sine * around.cosine, down.cosine, down.sine * around.sine},
            environment_at(environment, uv),
            per_solid_angle(image, row.chance * column.chance, down.sine)};
}

RS_DEVICE float environment_pdf(const EnvironmentView& environment, Vec3 normal, Vec3 direction) {
    const TextureView& image = environment.image;
    if (image.texels == nullptr) return maximum(dot(normal, direction), 0.0F) * inverse_pi;
    const Vec2 uv = environment_uv(environment, direction);
    const int row = clamped(to_int(uv.y * static_cast<float>(image.height)), 0, image.height - 1);
    const int column = clamped(to_int(uv.x * static_cast<float>(image.width)), 0, image.width - 1);
    const float* columns = column_cdf(environment, row);
    const float chance =
        (environment.row_cdf[row + 1] - environment.row_cdf[row]) * (columns[column + 1] - columns[column]);
    return per_solid_angle(image, chance, distance_from_poles(direction));
}

} // namespace raystack::kernel
