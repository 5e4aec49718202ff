// Runs the real `raystack probe` on the programs in scenes/examples.
#pragma once

#include "support/places.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

namespace raystack::test {

using Report = nlohmann::json;
using Pixels = std::set<std::array<int, 2>>;

/// A shell word for nvcc, found as `raystack` finds it.
inline constexpr std::string_view nvcc = "${CUDACXX:-$(command -v nvcc || echo /usr/local/cuda/bin/nvcc)}";

std::filesystem::path example_path(std::string_view file);

/// The numbers of the lines that hold this text.
std::vector<int> lines_with(std::string_view file, std::string_view text);

/// The same, where there must be just one.
int line_with(std::string_view file, std::string_view text);

/// Expects exactly the findings that the file announces in comments: `// finding: KIND, KIND`.
void expect_marked_findings(const Report& report, std::string_view file);

/// Throws if there is none of that kind.
const Report& finding_of(const Report& report, std::string_view kind);

/// One field of each item in a list.
Report each(const Report& list, const char* field);

/// The chosen thread's watches of that name, in order.
Report watched(const Report& report, std::string_view name);

/// Runs a shell command in a folder, and gives its exit code.
int shell(const ScratchFolder& folder, const std::string& command);

/// The parameter is the device: "cpu", or "cuda", which skips without a GPU. Arguments are as for a shell.
class Example : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override;
    static bool on_gpu() { return GetParam() == "cuda"; }

    /// Builds and runs the file, and expects that exit code. The program stays in the folder, as `kept`.
    Report build_and_probe(std::string_view file, const std::string& arguments, int code) const;
    /// As it stands, and expects that something is found.
    Report broken(std::string_view file, const std::string& arguments = "") const;
    /// With -DFIXED, and expects that nothing is.
    Report fixed(std::string_view file, const std::string& arguments = "") const;
    /// Runs the last build again, which saves seconds.
    Report again(const std::string& flags, const std::string& program_arguments = "", int code = 1) const;

    /// Adds --json, and expects that exit code.
    Report raystack(const std::string& command, const std::string& arguments, int code) const;

    const ScratchFolder folder;
};

} // namespace raystack::test
