#include "cli/program.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace raystack::test {
namespace {

using Names = Program;

TEST_F(Names, FromAFileCannotCommandATerminalOrASpreadsheet) {
    folder.write("named.rscene", fmt::format(R"({{"format": "raystack-scene", "version": 1,
  "settings": {{"width": 8, "height": 8, "spp": 2}},
  "materials": [{{"id": "paint", "name": {0}}}],
  "meshes": [{{"id": "sphere", "shape": "sphere"}}],
  "nodes": [{{"id": "ball", "name": {0}, "mesh": "sphere", "materials": ["paint"]}},
            {{"id": "aside", "name": {0}, "mesh": "sphere", "translation": [0, 9, 0]}},
            {{"id": "lamp", "name": {0}, "translation": [0, 0, 4], "light": {{}}}},
            {{"id": "camera", "name": {0}, "translation": [0, 0, 5], "camera": {{}}}}]}})",
                                             R"("=1+2\u001b[2J\u009b2J\r°")"));
    std::string printed;
    for (const std::string command :
         {"trace --pixel 4,4 --sample 0 --csv out.csv --obj out.obj -o out.rcapture", "trace --pixel 4,4",
          "trace --pixel 4,4 --why", "trace --pixel 4,4 --until 't > 0'",
          "trace --pixel 4,4 --filter object=other", "trace --pixel 4,4 --history ray.t", "info",
          "scan --outliers", "miss --pixel 4,4 --object aside", "miss --pixel 4,4 --object other",
          "layer --value object -o out.png", "warp --pixel 4,4 --value object",
          "render --camera other -o out.png", "compare --against cpu", "import -o out.rscene",
          "trace --pixel 4,4 --seed 1 -o other.rcapture"}) {
        const Outcome outcome = run(command + " named.rscene");
        EXPECT_THAT(outcome.out + outcome.err, testing::Not(testing::ContainsRegex("\x1b|\r|\xc2\x9b")))
            << command;
        printed += outcome.out;
    }
    EXPECT_THAT(printed, testing::HasSubstr(R"(=1+2\x1b[2J\u009b2J\x0d°)"));
    EXPECT_EQ(run("diff out.rcapture other.rcapture").out.find('\x1b'), std::string::npos);
    EXPECT_THAT(read("out.csv"), testing::HasSubstr(",\"'=1+2"));
    EXPECT_EQ(read("out.obj").find('\r'), std::string::npos);
}

} // namespace
} // namespace raystack::test
