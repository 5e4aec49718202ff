#include "scene/transform.h"
#include "support/error.h"

#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace raystack {
namespace {

/// The largest difference between the matrices, relative to the length of its column in `expected`.
double error_between(const glm::dmat4& actual, const glm::dmat4& expected) {
    double error = 0;
    for (int i = 0; i < 4; ++i) {
        const double miss = glm::length(actual[i] - expected[i]);
        if (std::isnan(miss)) return miss;
        if (miss > 0) error = std::max(error, miss / glm::length(expected[i]));
    }
    return error;
}

TEST(Transform, AppliesScaleShearRotationsAndTranslationInOrder) {
    glm::dmat4 expected = glm::translate(glm::dmat4(1), {1, 2, 3});
    expected = glm::rotate(expected, glm::radians(1000.0), {0, 0, 1});
    expected = glm::rotate(expected, glm::radians(-50.0), {0, 1, 0});
    expected = glm::rotate(expected, glm::radians(20.0), {1, 0, 0});
    expected *= glm::dmat4(glm::dmat3(1, 0, 0, 0.5, 1, 0, 0.25, 2, 1));
    expected = glm::scale(expected, {2, -3, 4});
    EXPECT_LT(error_between(to_matrix({{1, 2, 3}, {20, -50, 1000}, {2, -3, 4}, {0.5F, 0.25F, 2}}), expected),
              1e-6);
}

TEST(Transform, QuarterTurnsAreExact) {
    EXPECT_EQ(to_matrix({.rotation = {90, 0, 0}}) * glm::dvec4(1, 2, 3, 1), glm::dvec4(1, -3, 2, 1));
    EXPECT_EQ(to_matrix({.rotation = {0, -270, 540}}) * glm::dvec4(1, 2, 3, 1), glm::dvec4(-3, -2, -1, 1));
}

TEST(Transform, PlainTransformsComeBackAsTheyWereWritten) {
    for (const Transform& plain :
         {Transform{}, Transform{.rotation = {0, 150, 0}}, Transform{.rotation = {0, 0, 170}},
          Transform{.rotation = {30, 90, 0}}, Transform{.scale = {1, -2, 1}}, Transform{.scale = {3, 0, 3}},
          Transform{{1, 2, 3}, {10, 20, 30}, {2, 3, 4}}})
        EXPECT_EQ(to_transform(to_matrix(plain)), plain);
}

TEST(Transform, HoldsAnyAffineMatrix) {
    EXPECT_TRUE(rc::check([] {
        // Small whole entries are often singular, mirrored or in gimbal lock.
        const auto pick = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(-most, most + 1)); };
        for (const int most : {1, 1, 1, 2, 2, 1000}) {
            glm::dmat4 matrix(1);
            for (int column = 0; column < 4; ++column) {
                const double scale = std::pow(10.0, pick(6));
                for (int row = 0; row < 3; ++row) matrix[column][row] = pick(most) * scale;
            }
            RC_ASSERT(error_between(to_matrix(to_transform(matrix)), matrix) < 3e-6);
        }
    }));
}

TEST(LookAt, MatchesTheInverseOfAViewMatrix) {
    const glm::dmat4 view = glm::lookAt(glm::dvec3(1, 2, -3), glm::dvec3(-4, 0, 5), glm::dvec3(1, 3, 0));
    EXPECT_LT(error_between(to_matrix(look_at({1, 2, -3}, {-4, 0, 5}, {1, 3, 0})), glm::inverse(view)), 2e-6);
}

TEST(LookAt, CopesWithAnUpAlongTheView) {
    EXPECT_EQ(look_at({0, 5, 0}, {0, 0, 0}, {0, 1, 0}).rotation, (Vec3{-90, 0, 0}));
    EXPECT_EQ(look_at({0, 0, 5}, {0, 0, 0}, {0, 0, 0}).rotation, (Vec3{0, 0, 0}));
    EXPECT_THROW(look_at({1, 1, 1}, {1, 1, 1}, {0, 1, 0}), InputError);
}

TEST(PlaceNodes, AppliesTheParentAfterTheChild) {
    const Scene scene{.nodes = {{.id = "hand", .parent = "arm", .transform = {.translation = {1, 0, 0}}},
                                {.id = "arm", .transform = {.rotation = {0, 0, 90}}}}};
    EXPECT_EQ(place_nodes(scene)[0].to_world[3], glm::dvec4(0, 1, 0, 1));
}

TEST(PlaceNodes, FollowsAChainOfFiftyThousandListedLeafFirst) {
    constexpr int count = 50'000;
    Scene scene;
    for (int i = 0; i < count; ++i)
        scene.nodes.push_back({.id = std::to_string(i),
                               .parent = i + 1 < count ? std::to_string(i + 1) : "",
                               .transform = {.translation = {1, 0, 0}},
                               .visible = i != 100});
    const std::vector<Placement> placements = place_nodes(scene);
    EXPECT_EQ(placements[0].to_world[3].x, count);
    EXPECT_FALSE(placements[0].visible);
    EXPECT_TRUE(placements[101].visible);
}

TEST(PlaceNodes, RefusesCyclesAndUnknownParents) {
    EXPECT_THROW(place_nodes({.nodes = {{.id = "a", .parent = "a"}}}), InputError);
    EXPECT_THROW(place_nodes({.nodes = {{.id = "a", .parent = "b"}}}), InputError);
}

} // namespace
} // namespace raystack
