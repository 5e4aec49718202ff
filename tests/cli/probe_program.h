#pragma once

#include "cli/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace raystack::test {

/// The folder also has `./subject` and `./variant`, the two builds of fixtures/subject.cu. No run may leave
/// anything in the temporary folder.
class ProbeProgram : public Program {
protected:
    ProbeProgram() {
        std::filesystem::create_symlink(RAYSTACK_SUBJECT_0, folder / "subject");
        std::filesystem::create_symlink(RAYSTACK_SUBJECT_1, folder / "variant");
        std::filesystem::create_directory(folder / "temporary");
        environment = "TMPDIR=temporary CXX='" RAYSTACK_COMPILER "'";
    }
    void TearDown() override { EXPECT_TRUE(std::filesystem::is_empty(folder / "temporary")); }

    /// Like `run_json`, but --json must come before the program's own arguments.
    nlohmann::json probe(const std::string& arguments, int code = 0) const {
        const Outcome outcome = run("probe --json " + arguments);
        EXPECT_EQ(outcome.code, code) << arguments << "\n" << outcome.out.substr(0, 600);
        EXPECT_EQ(outcome.err, "") << arguments;
        return nlohmann::json::parse(outcome.out);
    }

    std::string error_of(const std::string& arguments, int code) const {
        return probe(arguments, code).at("error").at("message");
    }
};

} // namespace raystack::test
