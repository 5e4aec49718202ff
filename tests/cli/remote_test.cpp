#include "cli/program.h"

#include "protocol/fields.h"
#include "support/file.h"
#include "support/ssh_server.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace raystack::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class OverSsh : public Program {
protected:
    void SetUp() override {
        SKIP_WITHOUT(SshServer::daemon);
        server.emplace(RAYSTACK_PROGRAM);
    }

    /// ssh has words of its own on standard error.
    std::string refusal(const std::string& flags, int code = 3) const {
        const Outcome outcome = run("render quad.obj --size 4x4 -o out.pfm --json " + flags);
        EXPECT_EQ(outcome.code, code) << flags << outcome.out << outcome.err;
        return nlohmann::json::parse(outcome.out)["error"]["message"];
    }
    std::filesystem::path install(std::string_view name, const std::string& script) const {
        write_file(server->home() / name, "#!/bin/sh\n" + script);
        permissions(server->home() / name, std::filesystem::perms::owner_all);
        return server->home() / name;
    }

    std::optional<SshServer> server;
};

TEST_F(OverSsh, EachCommandGivesWhatItGivesHere) {
    const std::string scene = " scenes/hall.rscene --size 48x27 --spp 5 --stack 3 ";
    for (const auto& [command, code] : {std::pair("render -o out.pfm", 0),
                                        {"trace --pixel 24,13", 0},
                                        {"scan --outliers", 1},
                                        {"layer --value bvh-cost -o out.pfm", 0},
                                        {"warp --pixel 24,13 --value t", 0}}) {
        nlohmann::json here = run_json(command + scene, code);
        const std::string picture = read("out.pfm");
        nlohmann::json there = run_json(command + scene + "--remote server", code);
        for (nlohmann::json* report : {&here, &there})
            for (const char* key : {"seconds", "device_name"}) report->erase(key);
        EXPECT_EQ(there, here) << command;
        EXPECT_TRUE(read("out.pfm") == picture) << command;
    }
    const nlohmann::json compared = run_json("compare" + scene + "--remote far --against cpu");
    EXPECT_EQ(compared["equal"], true);
    EXPECT_THAT(compared["warnings"], testing::IsEmpty()) << "they are two devices";
}

TEST_F(OverSsh, AKernelIsBuiltThereAndItsErrorsAndFaultsComeBack) {
    copy(source_path("tests/cli/fixtures/faulty.cu"), folder.path());
    const std::string flags = "--look-from 0,0,3 --integrator faulty.cu --remote server ";
    EXPECT_THAT(refusal(flags + "--set fault=2"), ContainsRegex("faulty.cu:18: .*illegal address"));
    EXPECT_FALSE(is_empty(server->home() / ".cache/raystack/kernels"));
    folder.write("faulty.cu", "\nnonsense;\n");
    EXPECT_THAT(refusal(flags, 2), HasSubstr("faulty.cu:2:"));
}

TEST_F(OverSsh, AnAssetGoesOnceEvenAcrossLoginsUnlessItIsDamagedThere) {
    std::string model;
    for (int index = 0; index < 9000; ++index)
        model += fmt::format("v {} {} {}\n{}", std::sin(index), std::sin(1.7 * index),
                             9 + std::sin(0.3 * index), index % 3 == 2 ? "f -1 -2 -3\n" : "");
    folder.write("large.obj", model);
    install("counting", "tee received | raystack \"$@\"");
    const auto bytes_sent = [&] {
        EXPECT_EQ(
            run("render large.obj --size 4x4 --spp 1 -o out.pfm --remote server --remote-program ./counting")
                .code,
            0);
        return file_size(server->home() / "received");
    };
    EXPECT_GT(bytes_sent(), 50'000U);
    EXPECT_LT(bytes_sent(), 5'000U);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(server->home() / ".cache"))
        if (entry.is_regular_file()) write_file(entry, "damaged");
    EXPECT_GT(bytes_sent(), 50'000U);
}

TEST_F(OverSsh, ARenderGoesOnAfterItsLinkIsCut) {
    const std::string render = "render scenes/box.rscene --size 64x48 --spp 400 -o ";
    const Outcome outcome =
        interfere("raystack " + render + "cut.pfm --remote server --checkpoint-every 0.05",
                  "cut.pfm.rcheckpoint", server->cutting_command());
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("the link to server was lost; trying again"));
    run_json(render + "whole.pfm");
    EXPECT_TRUE(read("cut.pfm") == read("whole.pfm"));
}

TEST_F(OverSsh, EachWayThatALoginFailsSaysWhatToDo) {
    EXPECT_THAT(refusal("--remote stranger"),
                ContainsRegex("stranger refused the login.*ssh-copy-id stranger"));
    EXPECT_THAT(refusal("--remote unknown"),
                ContainsRegex("does not know the key of unknown.*run `ssh unknown`"));
    EXPECT_THAT(refusal("--remote off"), ContainsRegex("off cannot be reached.*refused.*check the name"));
    EXPECT_THAT(refusal("--remote server --remote-program /no/where"),
                ContainsRegex("no program /no/where.*install RayStack"));
    EXPECT_THAT(refusal("--remote server --device cuda:1"), ContainsRegex("on server, .*CUDA.*--device cpu"));
    install("newer", R"(printf 'RSTK\143\0\0\0'; cat >/dev/null)");
    EXPECT_THAT(refusal("--remote server --remote-program '~/newer'"),
                HasSubstr(fmt::format("version 99 of the protocol, and this one version {}; run the same",
                                      protocol::protocol_version)));
    server->set_login_script("echo This account is closed; exit 1");
    EXPECT_THAT(refusal("--remote server"),
                ContainsRegex("This account is closed.*ssh server raystack doctor"));
}

TEST_F(OverSsh, ABannerIsPassedOverWithAWarning) {
    server->set_login_script("echo; printf 'Welcome to the cluster'");
    const nlohmann::json report = run_json("render quad.obj --size 4x4 -o out.pfm --remote server");
    EXPECT_THAT(report["warnings"].at(0), ContainsRegex(R"(prints "Welcome to the cluster".*bashrc)"));
}

TEST_F(OverSsh, HostsAndPathsAreOnlyData) {
    for (const char* host : {"-oProxyCommand=true", "server;true", "$(true)", "a b", "me@-v", ""})
        EXPECT_THAT(refusal(fmt::format("--remote='{}' --spp 1", host), 2),
                    ContainsRegex("is not a host|unexpected"))
            << host;
    install("my $(touch made); \"tool\" *", "exec raystack \"$@\"");
    run_json(
        R"(render quad.obj --size 4x4 -o out.pfm --remote server --remote-program './my $(touch made); "tool" *')");
    EXPECT_FALSE(exists(server->home() / "made"));
}

TEST_F(OverSsh, AProgramIsBuiltAndRunThereWithItsHeadersAndData) {
    folder.write("include/scale.h", "constexpr int scale = 3;\n");
    folder.write("my work/data/number", "14");
    folder.write("my work/private", "");
    folder.write("my work/main.cu", R"(#include <raystack/probe.h>
#include <scale.h>
#include <cstdio>
__global__ void run(int number) {
    const int answer = number * scale;
    RS_WATCH(answer);
}
int main() {
    int number = 0;
    if (std::fscanf(std::fopen("data/number", "r"), "%d", &number) != 1 || std::fopen("private", "r")) return 1;
    std::printf("%s %s", std::getenv("HOME"), std::getenv("WORD"));
    RS_LAUNCH(run, 1, 1, number);
}
)");
    const Outcome outcome = run_script(
        fmt::format("cd 'my work' && raystack probe \"$PWD/main.cu\" -I../include --send data --setenv "
                    "'WORD=$x y' --debug "
                    "--setenv 'CXX={}' --stdout ../printed -o \"$PWD/run.rcapture\" --json --remote server",
                    RAYSTACK_COMPILER));
    ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
    const nlohmann::json value = nlohmann::json::parse(outcome.out)["values"].at(0);
    EXPECT_EQ(value["value"], 42);
    EXPECT_TRUE(exists(folder / "my work" / value["file"].get<std::string>()));
    EXPECT_EQ(read("printed"), server->home().string() + " $x y");
    EXPECT_THAT(run("show 'my work/run.rcapture'").out, ContainsRegex("answer +42"));
    EXPECT_TRUE(is_empty(server->home() / ".cache/raystack/mirrors"));
}

} // namespace
} // namespace raystack::test
