#include "cli/program.h"

#include "support/compilers.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace raystack::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Cluster : public Program {
protected:
    void SetUp() override {
        SKIP_WITHOUT(std::filesystem::path(RAYSTACK_PROGRAM).parent_path() /
                     "../lib/raystack/libraystack_mpi.so");
        if (!find_program("mpirun")) GTEST_SKIP() << "mpirun is absent";
    }

    /// Open MPI's, through shared memory alone. It leaks, from plug-ins that are gone before they can be
    /// named.
    static std::string mpirun(const std::string& ranks) {
        return "ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe --mca pml ob1 --mca "
               "btl self,vader " +
               ranks;
    }
    static std::string on(int ranks, const std::string& command) {
        return mpirun(fmt::format("-n {} raystack {} --mpi --json", ranks, command));
    }
    nlohmann::json report_of(const std::string& script, int code = 0) const {
        const Outcome outcome = run_script(script);
        EXPECT_EQ(outcome.code, code) << outcome.out << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }
};

TEST_F(Cluster, OneTwoAndFiveRanksGiveTheBitsOfOneMachine) {
    const std::string render = "render scenes/materials.rscene --size 97x61 --region 2,3,90,55 --spp 12 -o ";
    const nlohmann::json alone = run_json(render + "alone.pfm");
    for (const int ranks : {1, 2, 5}) {
        const nlohmann::json report = report_of(on(ranks, render + "shared.pfm"));
        EXPECT_TRUE(read("shared.pfm") == read("alone.pfm")) << ranks;
        EXPECT_EQ(report["rays"], alone["rays"]);
        ASSERT_EQ(report["ranks"].size(), ranks);
        int pixels = 0;
        for (const nlohmann::json& rank : report["ranks"]) {
            EXPECT_GT(rank["pixels"], 0);
            pixels += rank["pixels"].get<int>();
        }
        EXPECT_EQ(pixels, 90 * 55);
    }
}

TEST_F(Cluster, OneTwoAndFiveRanksGiveTheFindingsOfOneMachine) {
    const std::string scan = "scan scenes/hall.rscene --size 80x45 --spp 8 --stack 3 --depth 16 --outliers";
    const nlohmann::json alone = run_json(scan, 1);
    for (const int ranks : {1, 2, 5}) {
        nlohmann::json report = report_of(on(ranks, scan), 1);
        report.erase("ranks");
        EXPECT_EQ(report, alone) << ranks;
    }
}

TEST_F(Cluster, ARankThatFailsEndsTheJobWithItsCause) {
    const std::string render = "raystack render quad.obj --size 8x8 -o out.pfm --mpi --json";
    const nlohmann::json report =
        report_of(mpirun(fmt::format("-n 2 {0} : -n 1 {0} --device cuda", render)), 3);
    EXPECT_THAT(report["error"]["message"], ContainsRegex("rank 2 failed: on .*CUDA"));
    EXPECT_THAT(report_of(on(3, "render absent.obj -o out.pfm"), 2)["error"]["message"],
                HasSubstr("absent.obj"));
}

TEST_F(Cluster, AKernelsCrashGivesItsLineAndLeavesWhatWasDone) {
    copy(source_path("tests/cli/fixtures/faulty.cu"), folder.path());
    const nlohmann::json error = report_of(on(2, "render quad.obj --size 64x64 --spp 32 --look-from 0,0,3 "
                                                 "--integrator faulty.cu --set fault=2 -o out.pfm"),
                                           3)["error"];
    EXPECT_THAT(error["message"],
                ContainsRegex("rank . failed: .*illegal address.*--resume goes on from out.pfm.rcheckpoint"));
    EXPECT_EQ(error["line"], 18);
    EXPECT_TRUE(exists(folder / "out.pfm.rcheckpoint"));
}

TEST_F(Cluster, StoppingTheLauncherWritesWhatIsDone) {
    interfere(
        "env " +
            on(3, "render scenes/box.rscene --size 64x48 --spp 100000 -o out.pfm --checkpoint-every 0.05"),
        "out.pfm.rcheckpoint", "kill -TERM $job");
    EXPECT_TRUE(exists(folder / "out.pfm"));
}

TEST_F(Cluster, AfterARankIsKilledAClusterOrOneMachineFinishesTheJob) {
    for (const std::string command : {"render scenes/box.rscene --size 64x48 --spp 256 -o out.pfm",
                                      "scan scenes/hall.rscene --size 64x36 --spp 64 --stack 3"}) {
        const int found = command.starts_with("scan") ? 1 : 0;
        const nlohmann::json unbroken = run_json(command, found);
        const std::string picture = read("out.pfm");
        const std::string job =
            fmt::format("raystack {} --mpi --checkpoint c.rcheckpoint --checkpoint-every 0.05", command);
        const Outcome killed =
            interfere(mpirun(fmt::format("-n 1 {0} : -n 1 sh -c 'echo $$ >victim; exec {0}'", job)),
                      "c.rcheckpoint", "kill -9 $(cat victim)");
        EXPECT_NE(killed.code, 0);
        EXPECT_THAT(killed.out + killed.err, ContainsRegex("rank 1 .*signal 9"));
        EXPECT_THAT(killed.err, HasSubstr("--resume goes on from c.rcheckpoint"));

        const std::string saved = read("c.rcheckpoint");
        const std::string resume = command + " --checkpoint c.rcheckpoint --resume";
        for (const std::string& script : {on(3, resume), "raystack " + resume + " --json"}) {
            folder.write("c.rcheckpoint", saved);
            nlohmann::json report = report_of(script, found);
            EXPECT_EQ(report[found == 1 ? "findings" : "rays"], unbroken[found == 1 ? "findings" : "rays"]);
            EXPECT_TRUE(read("out.pfm") == picture);
        }
    }
}

} // namespace
} // namespace raystack::test
