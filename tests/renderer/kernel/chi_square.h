// Pearson's test of a sampler against the density that it claims. A correct one fails once in 10^5 seeds.
#pragma once

#include "renderer/kernel/random.h"

#include <gtest/gtest.h>

#include <functional>
#include <optional>

namespace raystack::test {

/// A draw may give nothing, provided that the density falls short of 1 by the same share.
template <class Point>
using Draw = std::function<std::optional<Point>(Random&)>;
template <class Point>
using Density = std::function<double(Point)>;

/// Points of the unit square.
testing::AssertionResult follows_on_square(const Draw<Vec2>& draw, const Density<Vec2>& density);

/// Directions within the cap about +Z of that height, with a density per unit solid angle.
testing::AssertionResult follows_on_sphere(const Draw<Vec3>& draw, const Density<Vec3>& density,
                                           double height = 2);

} // namespace raystack::test
