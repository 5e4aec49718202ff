// Writing files atomically.
#include "support/error.h"
#include "support/file.h"
#include "support/places.h"

#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t files_in(const ScratchFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

TEST(WriteFile, ReplacesAFileThroughALinkAndKeepsItsPermissions) {
    const ScratchFolder folder;
    const fs::path file = folder.write("file", "a longer, older text");
    const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, own);
    fs::create_symlink(file, folder / "link");
    const std::string bytes("new\0bytes", 9);
    write_file(folder / "link", bytes);
    EXPECT_EQ(read_file(file), bytes);
    EXPECT_EQ(fs::status(file).permissions(), own);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(files_in(folder), 2);
}

TEST(WriteFile, AWriteThatFailsHalfwayLeavesTheOldFileAndNothingElse) {
    const ScratchFolder folder;
    const fs::path file = folder.write("file", "old");
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit small = {1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
    EXPECT_THROW(write_file(file, std::string(2000, 'x')), InputError);
    EXPECT_THROW(write_file(folder / "new", std::string(200'000, 'x')), InputError);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(files_in(folder), 1);
}

TEST(WriteFile, RefusesAPlaceThatCannotBeWrittenAndATrialLeavesNothing) {
    const ScratchFolder folder;
    for (const fs::path& place : {folder.path(), folder / "missing/file", fs::path()}) {
        EXPECT_THROW(write_file(place, "text"), InputError) << place;
        EXPECT_THROW(require_writable(place), InputError) << place;
        EXPECT_THROW(read_file(place), InputError) << place;
    }
    require_writable(folder / "file");
    EXPECT_EQ(files_in(folder), 0);
}

TEST(WriteFile, GoesThroughALinkToAFileThatIsNotThereYet) {
    const ScratchFolder folder;
    fs::create_symlink("target", folder / "link");
    write_file(folder / "link", "text");
    EXPECT_EQ(read_file(folder / "target"), "text");
    fs::create_symlink("loop", folder / "loop");
    EXPECT_THROW(write_file(folder / "loop", "text"), InputError);
}

TEST(WriteFile, AKillHalfwayLeavesTheOldFileAndNothingElse) {
    const ScratchFolder folder;
    const fs::path file = folder.write("file", "old");
    const auto save_until_killed = [&] {
        const rlimit small{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &small);
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        write_file(file, std::string(2000, 'x'));
    };
    EXPECT_EXIT(save_until_killed(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(files_in(folder), 1);
}

/// A failure ends the process, rather than letting it run on as a second copy of the tests.
// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void save_for_ever(const fs::path& file, const std::string& first,
                                const std::string& second) noexcept {
    for (;;) {
        write_file(file, second);
        write_file(file, first);
    }
}

TEST(WriteFile, AKillAtAnyMomentLeavesAWholeFile) {
    const ScratchFolder folder;
    const std::string first(300'000, 'a'), second(200'000, 'b');
    const fs::path file = folder.write("file", first);
    for (int microseconds = 0; microseconds < 8000; microseconds += 137) {
        const pid_t saver = fork();
        ASSERT_GE(saver, 0);
        if (saver == 0) save_for_ever(file, first, second);
        std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
        kill(saver, SIGKILL);
        waitpid(saver, nullptr, 0);
        const std::string left = read_file(file);
        ASSERT_TRUE(left == first || left == second) << left.size();
    }
}

} // namespace
} // namespace raystack::test
