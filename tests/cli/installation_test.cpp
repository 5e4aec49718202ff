#include "cli/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace raystack::test {
namespace {

using testing::HasSubstr;

using Installation = Program;

TEST_F(Installation, TheDoctorSaysWhatToDoAboutEachGap) {
    const auto checks = [this] {
        std::map<std::string, nlohmann::json> by_name;
        const nlohmann::json report = run_json("doctor");
        for (const nlohmann::json& check : report["checks"]) by_name[check["name"]] = check;
        return by_name;
    };
    EXPECT_EQ(checks().at("c++")["ok"], true);
    environment = "PATH=/nowhere CXX= CUDACXX=absent RAYSTACK_CACHE=quad.obj";
    const auto bare = checks();
    EXPECT_EQ(bare.at("cpu")["ok"], true);
    EXPECT_EQ(bare.at("headers")["ok"], true);
    for (const auto& [name, advice] : {std::pair("c++", "install g++"),
                                       {"nvcc", "install the CUDA Toolkit"},
                                       {"ssh", "install openssh-client"},
                                       {"cache", "cannot write"}}) {
        EXPECT_EQ(bare.at(name)["ok"], false) << name;
        EXPECT_THAT(bare.at(name)["detail"], HasSubstr(advice));
    }
}

TEST_F(Installation, BashCompletesCommandsFlagsAndChoices) {
    folder.write("try", R"(source <(raystack completion bash)
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_raystack "$1" "${@: -1}" "${@: -2:1}"
echo "${COMPREPLY[@]}")");
    EXPECT_EQ(run_script("bash try raystack do").out, "doctor\n");
    EXPECT_EQ(run_script("bash try raystack render --res").out, "--resume\n");
    EXPECT_EQ(run_script("bash try raystack info --res").out, "\n");
    EXPECT_EQ(run_script("bash try raystack scan --device c").out, "cpu cuda\n");
    EXPECT_EQ(run_script("bash try raystack-editor --scr").out, "--screenshot\n");
    EXPECT_EQ(run("completion csh").code, 2);
}

} // namespace
} // namespace raystack::test
