// --why, --until and --filter.
#include "cli/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace raystack::test {
namespace {

using LookFlags = Program;

constexpr const char* box_pixel = "trace scenes/box.rscene --size 16x16 --spp 8 --pixel 8,14 ";

TEST_F(LookFlags, SplitAColourIntoPartsThatAddUp) {
    const nlohmann::json report = run_json(box_pixel + std::string("--why"));
    for (const char* list : {"by_light", "by_bounce", "by_object"}) {
        double red = 0;
        for (const nlohmann::json& part : report["why"][list]) red += part["value"][0].get<double>();
        EXPECT_NEAR(red / report["value"][0].get<double>(), 1, 1e-5) << list;
    }
}

TEST_F(LookFlags, FindSamplesAndSteps) {
    const nlohmann::json report =
        run_json(box_pixel +
                 std::string("--filter kind=camera --filter depth=1 --until 'sample == 5 && u_pixel >= 0'"));
    EXPECT_EQ(report["filter"]["samples"].size(), 8U);
    EXPECT_EQ(report["until"]["first"]["sample"], 5);
    const Outcome refused = run(box_pixel + std::string("--until 'pdf <'"));
    EXPECT_EQ(refused.code, 2);
    EXPECT_THAT(refused.err, testing::HasSubstr("column 6"));
}

} // namespace
} // namespace raystack::test
