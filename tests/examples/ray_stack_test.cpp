#include "examples/example.h"

#include <cmath>

namespace raystack::test {
namespace {

using testing::HasSubstr;

constexpr int width = 192, height = 128;

TEST_P(Example, AFourthRayOverrunsAThreadsThreeSlots) {
    constexpr auto file = "ray_stack/local_overrun.cu";
    const Report report = broken(file, "--first-finding");
    expect_marked_findings(report, file);
    const Report& write = report.at("findings").at(0);
    EXPECT_EQ(write.at("line"), line_with(file, "rays[depth + 1] ="));
    EXPECT_EQ(write.at("message"), "index 3 is outside a size of 3");
    const int x = write.at("pixel").at(0), y = write.at("pixel").at(1);
    EXPECT_EQ(write.at("thread"), (y / 8 * (width / 8) + x / 8) * 64 + y % 8 * 8 + x % 8);

    // The slots hold the three rays that were traced.
    const Report& slots = write.at("stack").at("slots");
    const Report& rays = report.at("samples").at(0).at("rays");
    ASSERT_EQ(slots.size(), 3U);
    for (std::size_t i = 0; i < slots.size(); ++i)
        EXPECT_EQ(each(slots[i].at("values"), "value"),
                  Report({rays.at(i).at("origin"), rays.at(i).at("direction")}));

    const Report mended = fixed(file, "--pixel " + std::to_string(x) + "," + std::to_string(y));
    const Report& fourth = mended.at("samples").at(0).at("rays").at(3).at("direction");
    EXPECT_NEAR(std::hypot(fourth[0].get<double>(), fourth[1].get<double>(), fourth[2].get<double>()), 1,
                1e-3);
}

TEST_P(Example, ABlockOf256OverrunsSharedRowsFor64) {
    constexpr auto file = "ray_stack/shared_overrun.cu";
    const Report report = broken(file, "--first-finding");
    expect_marked_findings(report, file);
    const Report& overrun = finding_of(report, "out_of_bounds");
    EXPECT_EQ(overrun.at("message"), "index 64 is outside a size of 64");
    EXPECT_EQ(overrun.at("thread"), 64);
    EXPECT_EQ(overrun.at("count"), width * height / 256 * (256 - 64));
    EXPECT_EQ(overrun.at("stack").at("capacity"), 64);
    fixed(file);
}

TEST_P(Example, AHalfSetRayIsTracedAfterAMiss) {
    constexpr auto file = "ray_stack/half_set_ray.cu";
    const Report report = broken(file, "--first-finding");
    expect_marked_findings(report, file);
    const Report& read = finding_of(report, "unset_read");
    EXPECT_THAT(read.at("message").get<std::string>(), HasSubstr("origin, direction.y, direction.z"));
    EXPECT_EQ(read.at("thread"), 0); // it looks at the sky
    EXPECT_EQ(each(read.at("stack").at("slots").at(1).at("values"), "value"),
              Report::parse(R"([["unset", "unset", "unset"], [0, "unset", "unset"]])"));
    EXPECT_EQ(fixed(file).at("samples").at(0).at("rays").size(), 1U);
}

} // namespace
} // namespace raystack::test
