#include "inspector/programs/probed.h"

#include "analysis/findings.h"
#include "capture/capture_file.h"
#include "support/file.h"
#include "support/stopwatch.h"

#include <future>
#include <thread>

namespace raystack::test {
namespace {

class Frames : public Probed {
protected:
    Capture await(const char* name) const {
        for (const Stopwatch watch; !exists(folder / name) && watch.seconds() < 60;)
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        std::filesystem::rename(folder / name, folder / "taken");
        return load_capture(folder / "taken");
    }
};

TEST_P(Frames, AProgramThatKeepsRenderingHandsOverEachFrameAndCapturesTheNextOnRequest) {
    auto program = std::async(std::launch::async, run_shell,
                              "RAYSTACK_LIVE='" + folder.path().string() + "' " +
                                  command("scan", "frames '" + (folder / "enough").string() + "'"));
    await("frame");
    const Capture unasked = await("frame");
    write_file(folder / "request", "pixel:3,1");
    const Capture asked = await("answer");
    write_file(folder / "request", "thread:9;kernel:draw");
    const Capture again = await("answer");
    write_file(folder / "enough", "");
    EXPECT_EQ(program.get().code, 0);

    EXPECT_TRUE(unasked.tracks.empty());
    for (const Capture* frame : {&unasked, &asked, &again}) {
        EXPECT_EQ(frame->device, GetParam());
        EXPECT_EQ(frame->launches.size(), 2U);
        EXPECT_EQ(frame->program->backdrop.spheres.size(), 1U);
        ASSERT_EQ(frame->program->images.size(), 2U);
        const std::vector<Finding> findings = findings_of(*frame);
        ASSERT_EQ(findings.size(), 1U);
        EXPECT_EQ(findings[0].count, 1U);
        EXPECT_EQ(findings[0].site.line, line_of("frames.cu", "every frame"));
        EXPECT_EQ(decode_capture(encode_capture(*frame)).tracks, frame->tracks);
    }
    EXPECT_LT(asked.program->frame, again.program->frame);
    ASSERT_EQ(asked.tracks.size(), 1U);
    ASSERT_EQ(again.tracks.size(), 1U);
    EXPECT_EQ(asked.tracks[0].pixel, (Pixel{3, 1}));
    EXPECT_EQ(again.tracks[0].pixel, (Pixel{1, 2}));
    EXPECT_EQ(to_text(values_in(asked, asked.tracks[0]).at(0)),
              to_text(asked.program->images[0].pixels[7][0]));
}

ON_DEVICES(Frames, "cpu", "cuda");

} // namespace
} // namespace raystack::test
