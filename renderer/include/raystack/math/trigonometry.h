// Trigonometry from Taylor series on `fused`, since every libm rounds differently. Good to 3 ULPs.
#pragma once

#include <raystack/math/scalar.h>

namespace raystack {

struct SineCosine {
    float sine;
    float cosine;
};

/// Of an angle in turns (1 is 360 degrees). Exact at every quarter turn.
RS_DEVICE SineCosine sine_cosine(float turns) {
    const float quarters = round_down(fused(turns, 4.0F, 0.5F));
    const float x = fused(turns, 4.0F, -quarters) * (pi / 2);
    const float xx = x * x;

    float odd = fused(xx, 1.0F / 362880, -1.0F / 5040);
    odd = fused(xx, odd, 1.0F / 120);
    odd = fused(xx, odd, -1.0F / 6);
    const float sine = fused(x * xx, odd, x);

    float even = fused(xx, -1.0F / 3628800, 1.0F / 40320);
    even = fused(xx, even, -1.0F / 720);
    even = fused(xx, even, 1.0F / 24);
    even = fused(xx, even, -0.5F);
    const float cosine = fused(xx, even, 1.0F);

    const int quadrant = to_int(quarters);
    const SineCosine turned = (quadrant & 1) != 0 ? SineCosine{cosine, -sine} : SineCosine{sine, cosine};
    return (quadrant & 2) != 0 ? SineCosine{-turned.sine, -turned.cosine} : turned;
}

/// The angle of the point (x, y) from the x axis, in turns from -1/2 to 1/2; 0 at the origin.
RS_DEVICE float angle_in_turns(float y, float x) {
    const float small = minimum(absolute(x), absolute(y));
    const float large = maximum(absolute(x), absolute(y));
    if (large == 0) return 0;

    // The series converges quickly below tan(pi/8); past that, measure from the diagonal.
    const bool from_diagonal = small > 0.41421356F * large;
    const float t = (from_diagonal ? small - large : small) / (from_diagonal ? small + large : large);
    const float tt = t * t;
    float series = 1.0F / 17;
    for (int power = 15; power >= 1; power -= 2)
        series = fused(-tt, series, 1.0F / static_cast<float>(power));

    float turns = fused(t * series, inverse_pi / 2, from_diagonal ? 0.125F : 0.0F);
    if (absolute(y) > absolute(x)) turns = 0.25F - turns;
    if (x < 0) turns = 0.5F - turns;
    return y < 0 ? -turns : turns;
}

} // namespace raystack
