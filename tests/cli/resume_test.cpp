#include "cli/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class Resuming : public Program {
protected:
    /// Stops an endless run once it has a checkpoint, and gives its report.
    nlohmann::json interrupt(const std::string& command, const char* checkpoint,
                             const char* signal = "INT") const {
        const Outcome outcome =
            interfere("raystack " + command + " --spp 1000000 --checkpoint-every 0.05 --json", checkpoint,
                      std::string("kill -") + signal + " $job");
        EXPECT_EQ(outcome.code, 130) << outcome.out << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }
    static std::string spp(int samples) { return " --spp " + std::to_string(samples); }

    const std::string render = "render scenes/box.rscene --size 40x30 ";
};

TEST_F(Resuming, CtrlCWritesWhatItHasAndTheRestGivesTheSameBits) {
    for (const char* signal : {"INT", "TERM"}) {
        const nlohmann::json report = interrupt(render + "-o cut.pfm", "cut.pfm.rcheckpoint", signal);
        const int samples = report["spp"];
        EXPECT_EQ(report["checkpoint"], "cut.pfm.rcheckpoint");
        run_json(render + "-o whole.pfm" + spp(samples));
        EXPECT_TRUE(read("cut.pfm") == read("whole.pfm"));

        const nlohmann::json unbroken = run_json(render + "-o whole.pfm" + spp(samples + 7));
        const nlohmann::json resumed =
            run_json(render + "-o cut.pfm --resume --exposure 2 --block 4x4" + spp(samples + 7));
        EXPECT_TRUE(read("cut.pfm") == read("whole.pfm"));
        EXPECT_EQ(resumed["rays"], unbroken["rays"]);
        EXPECT_FALSE(exists(folder / "cut.pfm.rcheckpoint"));
    }
}

TEST_F(Resuming, ASignalThatComesTwiceAtOnceIsOneRequest) {
    const Outcome outcome =
        interfere("raystack render scenes/box.rscene --size 200x150 --spp 1000000 --launch-size 999 "
                  "--checkpoint-every 0 -o cut.pfm",
                  "cut.pfm.rcheckpoint", "kill -TERM $job; env true; kill -TERM $job");
    EXPECT_EQ(outcome.code, 130) << outcome.err;
    EXPECT_TRUE(exists(folder / "cut.pfm"));
}

TEST_F(Resuming, AKilledRenderGoesOnFromItsLastCheckpointAfterItsFolderHasMoved) {
    const std::string flags = " --size 64x48 --region 3,5,50,40 --spp 96 ";
    const Outcome killed = interfere(
        "raystack render scenes/materials.rscene -o cut.pfm --launch-size 999 --checkpoint-every 0.02" +
            flags,
        "cut.pfm.rcheckpoint", "kill -9 $job");
    ASSERT_EQ(killed.code, 128 + 9);
    rename(folder / "scenes", folder / "moved");
    run_json("render moved/materials.rscene -o cut.pfm --resume" + flags);
    run_json("render moved/materials.rscene -o whole.pfm" + flags);
    EXPECT_TRUE(read("cut.pfm") == read("whole.pfm"));
}

TEST_F(Resuming, AScanCountsEachSampleOnce) {
    const std::string scan = "scan scenes/hall.rscene --size 32x18 --stack 3 --outliers ";
    const int samples = interrupt(scan + "--checkpoint s.rcheckpoint", "s.rcheckpoint")["spp"];
    const nlohmann::json unbroken = run_json(scan + spp(samples + 3), 1);
    EXPECT_EQ(run_json(scan + "--checkpoint s.rcheckpoint --resume" + spp(samples + 3), 1), unbroken);
}

TEST_F(Resuming, ACheckpointOfOtherWorkIsRefusedAndKept) {
    const int samples = interrupt(render + "-o cut.pfm", "cut.pfm.rcheckpoint")["spp"];
    const std::string saved = read("cut.pfm.rcheckpoint");
    const auto refusal = [&](const std::string& flags) {
        return run_json(render + "--resume" + spp(samples) + " " + flags, 2)["error"]["message"]
            .get<std::string>();
    };
    for (const char* change :
         {"--seed 1", "--depth 3", "--size 30x40", "--env 1,1,1", "--fov 20", "--integrator whitted"})
        EXPECT_THAT(refusal(std::string("-o cut.pfm ") + change),
                    HasSubstr("another scene, command or settings"))
            << change;
    if (samples > 1) {
        EXPECT_THAT(refusal("-o cut.pfm" + spp(samples - 1)), HasSubstr("samples already"));
    }
    EXPECT_THAT(refusal("-o other.pfm"), HasSubstr("other.pfm.rcheckpoint: cannot read"));
    EXPECT_TRUE(read("cut.pfm.rcheckpoint") == saved);

    std::string flipped = saved;
    flipped[flipped.size() / 2] ^= 1;
    for (const std::string& damaged : {flipped, saved.substr(0, saved.size() - 1)}) {
        folder.write("cut.pfm.rcheckpoint", damaged);
        EXPECT_THAT(refusal("-o cut.pfm"), HasSubstr("damaged or cut short"));
    }
}

} // namespace
} // namespace raystack::test
