#include "import/polygon.h"

#include "import/model_builder.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <list>
#include <numeric>

namespace raystack {
namespace {

/// A polygon as seen from its front, in double precision so that one far from the origin keeps its shape.
class Outline {
public:
    Outline(std::span<const std::uint32_t> corners, std::span<const Vec3> positions)
        : corners_(corners), positions_(positions) {
        for (std::size_t i = 2; i < corners.size(); ++i) normal_ += across(0, i - 1, i);
    }

    /// Positive where the way from `a` through `b` to `c` bends to the left.
    double turn(std::size_t a, std::size_t b, std::size_t c) const {
        return glm::dot(across(a, b, c), normal_);
    }

    bool has_area() const { return glm::dot(normal_, normal_) > 0; }

    /// A point at one of the triangle's own corners, as where a bridge meets a hole, is outside.
    bool is_within(std::size_t point, std::size_t a, std::size_t b, std::size_t c) const {
        return turn(c, a, point) >= 0 && turn(a, b, point) >= 0 && turn(b, c, point) >= 0 &&
               at(point) != at(a) && at(point) != at(b) && at(point) != at(c);
    }

private:
    glm::dvec3 at(std::size_t corner) const {
        const Vec3 position = positions_[corners_[corner]];
        return {position.x, position.y, position.z};
    }

    glm::dvec3 across(std::size_t a, std::size_t b, std::size_t c) const {
        return glm::cross(at(b) - at(a), at(c) - at(a));
    }

    std::span<const std::uint32_t> corners_;
    std::span<const Vec3> positions_;
    glm::dvec3 normal_{0};
};

/// Cuts off ears until a triangle is left, or none can be found. Only `dents` can lie within an ear.
/// Returns the corners that are left.
std::vector<std::uint32_t> clip_ears(const Outline& outline, std::span<const std::uint32_t> corners,
                                     std::vector<std::size_t> dents, std::vector<Triangle>& triangles) {
    std::list<std::size_t> ring(corners.size());
    std::iota(ring.begin(), ring.end(), 0);
    std::int64_t tests_left = std::int64_t{1} << 28; // the search is cubic at worst
    for (std::size_t misses = 0; ring.size() > 3 && misses < 2 * ring.size() && tests_left > 0;) {
        const std::size_t a = ring.back();
        const std::size_t b = ring.front();
        const std::size_t c = *std::next(ring.begin());
        const double turn = outline.turn(a, b, c);
        const auto blocks = [&](std::size_t dent) { return outline.is_within(dent, a, b, c); };
        tests_left -= std::ssize(dents) + 1;
        // A corner on a straight line goes only after a whole lap without an ear.
        if (turn > 0 ? std::ranges::none_of(dents, blocks) : turn == 0 && misses >= ring.size()) {
            triangles.push_back({corners[a], corners[b], corners[c]});
            ring.pop_front();
            std::erase(dents, b);
            misses = 0;
        } else {
            ++misses;
        }
        ring.splice(ring.end(), ring, ring.begin());
    }
    std::vector<std::uint32_t> rest;
    for (const std::size_t corner : ring) rest.push_back(corners[corner]);
    return rest;
}

void add_fan(std::span<const std::uint32_t> corners, std::vector<Triangle>& triangles) {
    for (std::size_t i = 2; i < corners.size(); ++i)
        triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

} // namespace

void triangulate(std::span<const std::uint32_t> corners, std::span<const Vec3> positions,
                 std::vector<Triangle>& triangles, ModelBuilder& builder) {
    const std::size_t count = corners.size();
    for (const std::uint32_t corner : corners) require_vertex(corner, positions.size());
    if (count == 1 || count == 2) builder.leave_out(count == 1 ? "points" : "lines");
    if (count <= 3) return add_fan(corners, triangles);

    const Outline outline(corners, positions);
    std::vector<std::size_t> dents;
    for (std::size_t i = 0; i < count; ++i)
        if (outline.turn((i + count - 1) % count, i, (i + 1) % count) <= 0) dents.push_back(i);
    if (dents.empty() || !outline.has_area()) return add_fan(corners, triangles);

    const std::vector<std::uint32_t> rest = clip_ears(outline, corners, std::move(dents), triangles);
    if (rest.size() > 3)
        builder.warn("a polygon crosses itself or is too intricate, and may be filled wrongly");
    add_fan(rest, triangles);
}

} // namespace raystack
