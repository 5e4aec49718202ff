// Runs one of the programs of this folder, and reads the capture that it writes.
#pragma once

#include "inspector/texts.h"
#include "support/places.h"

#include <gmock/gmock.h>

namespace raystack::test {

struct Ran {
    int code;
    std::string output; ///< both streams
};

/// As for a shell.
Ran run_shell(const std::string& command);

/// The line of a program in this folder that ends with "// finds: LABEL".
int line_of(const std::string& file, const std::string& label);

/// Its parameter is the device. It skips if that has no GPU, or its programs are not built.
class Probed : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override;

    /// `invocation` is the program's short name, then its case: "values types".
    std::string command(const std::string& request, const std::string& invocation) const;
    Capture capture(const std::string& request, const std::string& invocation);

    const ScratchFolder folder;
    const std::filesystem::path file = folder / "out.rcapture";
    std::string output; ///< of the last capture's program
};

/// Beside the test program itself.
std::filesystem::path built_program(const std::string& name);

#define ON_DEVICES(Suite, ...)                                                                               \
    INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values(__VA_ARGS__), [](const auto& on) { return on.param; })

} // namespace raystack::test
