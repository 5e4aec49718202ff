#include "scene/parameters.h"
#include "scene/validate.h"

#include <gtest/gtest.h>

#include <limits>

namespace raystack {
namespace {

template <class Action>
std::string complaint_of(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

template <class Owner>
std::string complaint_about(std::string_view key, const ParameterValue& value) {
    Owner owner;
    return complaint_of([&] { parameter<Owner>(key).set(owner, value); });
}

TEST(Parameters, SetByKeyReachesTheField) {
    Settings settings;
    parameter<Settings>("spp").set(settings, 9);
    parameter<Settings>("seed").set(settings, 4294967295);
    parameter<Settings>("integrator").set(settings, std::string("whitted"));
    parameter<Settings>("exposure").set(settings, -1.5F);
    EXPECT_EQ(settings,
              (Settings{.spp = 9, .seed = 4294967295, .integrator = Integrator::Whitted, .exposure = -1.5F}));
    EXPECT_EQ(to_text(parameter<Settings>("tone_map").get(settings)), R"("filmic")");
    EXPECT_EQ(find_parameter<Settings>("colour"), nullptr);
}

TEST(Parameters, ARefusalSaysWhatIsAllowed) {
    EXPECT_EQ(complaint_about<Settings>("stack", 65),
              R"("stack" must be a whole number from 1 to 64, not 65)");
    EXPECT_EQ(complaint_about<Settings>("seed", -1),
              R"("seed" must be a whole number from 0 to 4294967295, not -1)");
    EXPECT_EQ(complaint_about<Settings>("tone_map", std::string("aces")),
              R"("tone_map" must be one of none, reinhard, filmic, not "aces")");
    EXPECT_EQ(complaint_about<Settings>("auto_exposure", 1),
              R"("auto_exposure" must be true or false, not 1)");
    EXPECT_EQ(complaint_about<Camera>("fov", 180.0F),
              R"("fov" must be a number above 0 and below 180, not 180)");
    EXPECT_EQ(complaint_about<Material>("base_color", Vec3{0, 0, 1.1F}),
              R"("base_color" must be three numbers from 0 to 1, not [0, 0, 1.1])");
    EXPECT_EQ(complaint_about<Light>("intensity", infinite()),
              R"("intensity" must be a number from 0 up, not inf)");
    EXPECT_EQ(complaint_about<Settings>("exposure", std::numeric_limits<float>::quiet_NaN()),
              R"("exposure" must be a number, not nan)");
}

TEST(Parameters, ExposureAndToneMapLeaveTheFilmAlone) {
    for (const Declaration& declared : parameters<Settings>())
        EXPECT_EQ(declared.invalidates == Invalidates::Display,
                  declared.key.ends_with("exposure") || declared.key == "tone_map")
            << declared.key;
}

TEST(Parameters, SayWhereAFormShowsThemAndWhenTheyApply) {
    const Parameter<Settings>& stack = parameter<Settings>("stack");
    EXPECT_EQ(stack.heading, parameter<Settings>("spp").heading);
    EXPECT_TRUE(stack.applies({.integrator = Integrator::Whitted}));
    EXPECT_FALSE(stack.applies({}));
    EXPECT_EQ(stack.condition, "Only the Whitted tracer has a ray stack.");
}

TEST(Validate, AcceptsEveryDefault) {
    EXPECT_NO_THROW(
        validate({.settings = {.camera = "a"},
                  .textures = {{.id = "a"}},
                  .materials = {{.id = "a"}},
                  .meshes = {{.id = "a", .shape = Shape::Box}},
                  .nodes = {{.id = "a", .materials = {"", "a"}, .light = Light{}, .camera = Camera{}}}}));
}

TEST(Validate, NamesTheItemAndTheKey) {
    const auto complaint = [](const Scene& scene) { return complaint_of([&] { validate(scene); }); };
    EXPECT_EQ(complaint({.settings = {.depth = 0}}),
              R"(settings: "depth" must be a whole number from 1 to 1024, not 0)");
    EXPECT_EQ(complaint({.nodes = {{.id = "a", .transform = {.scale = {1, infinite(), 1}}}}}),
              R"(node "a": "scale" must be three numbers, not [1, inf, 1])");
    EXPECT_EQ(complaint({.nodes = {{.id = "a", .light = Light{.intensity = -1}}}}),
              R"(node "a": "intensity" must be a number from 0 up, not -1)");
    EXPECT_EQ(complaint({.materials = {{.id = "a", .normal_texture = "a"}}}),
              R"(material "a": "normal_texture" refers to "a", but no texture has that id)");
    EXPECT_EQ(complaint({.nodes = {{.id = "tail", .parent = "a"},
                                   {.id = "a", .parent = "b"},
                                   {.id = "b", .parent = "a"}}}),
              R"(node "a": "parent" makes the node its own ancestor)");
}

} // namespace
} // namespace raystack
