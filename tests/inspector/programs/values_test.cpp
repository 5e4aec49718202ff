#include "inspector/programs/probed.h"

#include "analysis/ray_tree.h"
#include "capture/capture_file.h"
#include "find/layer.h"
#include "support/error.h"

#include <fmt/core.h>

#include <thread>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class Watches : public Probed {};
ON_DEVICES(Watches, "cpu", "cuda");

TEST_P(Watches, ShowEveryKindOfType) {
    const Capture types = capture("thread:0", "values types");
    EXPECT_EQ(types.device, GetParam());
    EXPECT_EQ(values_of(types), (Texts{"char = -5",
                                       "ushort = 65535",
                                       "int64 = -4611686018427387905",
                                       "uint64 = 18446744073709551615",
                                       "bool = true",
                                       "half = -0.375",
                                       "double = 0.1",
                                       "pointer = 0xabc0",
                                       "user::Lobe::Mirror = -2",
                                       "uchar4 = (1, 2, 3, 255)",
                                       "double3 = (1, 2, 0.1)",
                                       "blockDim = (2, 1, 1)",
                                       "vec3 = (1, 2, 3)",
                                       "mat2[0] = (1, 2)",
                                       "mat2[1] = (3, 4)",
                                       "squares = (0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100)",
                                       "hit.0 = 0.5",
                                       "hit.1 = true",
                                       "hit.2 = 2",
                                       "hit.3 = (0, 1, 0)",
                                       "hit.4 = 8",
                                       "hit.5 = 9",
                                       "ray.direction = (4, 5, 6)",
                                       "ray.origin = (1, 2, 3)",
                                       "ray.depth = 7",
                                       "particle.0 = 1",
                                       "particle.1 = 2",
                                       "particle.2 = 3",
                                       "bits = 33",
                                       "bits.high = 2",
                                       "user::limit = 2.5",
                                       "shaky = 3"}));
    EXPECT_EQ(messages_of(types), Texts{});
}

TEST_P(Watches, NeitherMisreadNorOverlookAwkwardTypes) {
    const Capture awkward = capture("thread:0", "values awkward");
    const Texts values = values_of(awkward);
    EXPECT_EQ(values.at(0),
              "spaced = (0, 0, 0, 0, 0, 0, 0, 5)"); // as raw words, since alignas hides where the fields lie
    EXPECT_EQ(Texts(values.begin() + 1, values.begin() + 7),
              (Texts{"mixed.0 = 1", "mixed.1 = 2", "mixed.2 = 3", "mixed.3 = 1.5", "own.secret_ = 4",
                     "stack.pop() = (1, nan)"}));
    EXPECT_THAT(messages_of(awkward),
                testing::ElementsAre(HasSubstr("nan: stack.pop()"), HasSubstr("nan: points[39]")));
    EXPECT_EQ(sample_value(awkward.tracks.back()), (Float3{1.5, 2.5, 3.5}));
}

TEST_P(Watches, AreDeliveredWhenTheProgramEndsBeforeItCollects) {
    for (const std::string end : {"exit", "abort"}) {
        EXPECT_EQ(run_shell(command("thread:3", "values " + end)).code, end == "exit" ? 0 : 134);
        const Capture ended = load_capture(file);
        EXPECT_EQ(values_of(ended), (Texts{"number = 13", "how = 0"}));
        EXPECT_EQ(ended.launches.size(), 1U);
        EXPECT_THAT(ended.program->failure, HasSubstr("failure"));
    }
}

TEST_P(Watches, FollowTheChoiceOfThreadKernelAndLaunch) {
    const auto numbers = [&](const std::string& request) {
        std::string text;
        for (const std::string& value : values_of(capture(request, "values launches")))
            text += value.substr(8);
        return text;
    };
    EXPECT_EQ(numbers("thread:45"),
              " 1045 2045 3045 1"); // the host's comes last: its argument was evaluated once
    EXPECT_EQ(numbers("thread:70"), " 1070 1");
    EXPECT_EQ(numbers("thread:2;kernel:second"), " 2002 3002");
    EXPECT_EQ(numbers("thread:2; kernel:second; launch:1 "), " 3002");
    EXPECT_EQ(numbers("thread:2;launch:1"), " 2002");
    EXPECT_EQ(numbers("thread:0;kernel:host"), " 1");
    EXPECT_EQ(numbers("warp:3;kernel:first"), " 1072 1073 1074 1075 1076 1077 1078 1079"); // blocks of 40
    EXPECT_EQ(numbers("scan"), "");
}

TEST_P(Watches, TakeAThreadsPlaceForItsPixelUntilOneIsNamed) {
    const Capture plane = capture("pixel:5,2", "values plane");
    EXPECT_EQ(values_of(plane), Texts{"number = 205"});
    EXPECT_EQ(plane.tracks.at(0).pixel, (Pixel{5, 2}));
    EXPECT_EQ(plane.tracks.at(0).thread, (ThreadId{0, 1, 9}));
}

TEST_P(Watches, ConvertArgumentsAsALaunchDoes) {
    EXPECT_EQ(values_of(capture("thread:0", "values conversions")), (Texts{"number = 123", "number = 145"}));
}

TEST_P(Watches, GoOnAfterTheDeviceIsReset) {
    EXPECT_EQ(values_of(capture("thread:0", "values reset")), (Texts{"number = 1", "number = 2"}));
}

TEST_P(Watches, LeaveALaunchErrorForTheProgramToFind) {
    const Capture refused = capture("thread:0", "values refused");
    EXPECT_EQ(output, "1");
    EXPECT_THAT(refused.program->failure, HasSubstr("invalid"));
}

TEST_P(Watches, CountEveryThreadsFindingsOnce) {
    const std::vector<Finding> findings = findings_of(capture("thread:0", "values many"));
    ASSERT_EQ(findings.size(), 2U);
    EXPECT_EQ(std::tuple(findings[0].site.line, findings[0].count, findings[0].index),
              std::tuple(line_of("values.cu", "many"), 400U * 256 - 1000, 1000U));
    EXPECT_EQ(std::tuple(findings[1].site.line, findings[1].count, findings[1].index),
              std::tuple(line_of("values.cu", "one"), 1U, 70000U));
}

TEST_P(Watches, CountWhatAFullBufferDrops) {
    const Capture chatty = capture("thread:0;records:30", "values chatty");
    EXPECT_EQ(values_of(chatty).size(), 30U);
    EXPECT_EQ(chatty.dropped, 70U);
}

TEST_P(Watches, AreDeliveredAfterATrapOrAFault) {
    for (const int how : {0, 1}) {
        const Capture failed = capture("thread:3", how == 0 ? "values trap" : "values fault");
        EXPECT_EQ(values_of(failed), Texts{fmt::format("how = {}", how)});
        EXPECT_EQ(findings_of(failed).at(0).site.line, line_of("values.cu", "before the failure"));
        EXPECT_EQ(failed.program->failed_launch, 0U);
        EXPECT_THAT(failed.program->failure, HasSubstr(how == 0 ? "failure" : "illegal memory access"));
    }
}

TEST_P(Watches, AreDeliveredWhileAKernelHangs) {
    const std::string process =
        run_shell(command("thread:3", "values hang") + " >/dev/null 2>&1 & echo $!").output;
    const auto has_arrived = [&] {
        try {
            return !findings_of(load_capture(file)).empty();
        } catch (const InputError&) {
            return false;
        }
    };
    for (int turn = 0; turn < 3000 && !has_arrived(); ++turn)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    run_shell("kill -KILL " + process);
    const Capture hung = load_capture(file);
    EXPECT_EQ(values_of(hung), Texts{"how = 2"});
    EXPECT_EQ(hung.program->failed_launch, 0U);
    EXPECT_FALSE(hung.program->finished);
}

TEST_P(Watches, PublishImagesAndABackdrop) {
    const Capture published = capture("scan", "values publish");
    const ProgramRun& program = *published.program;
    ASSERT_EQ(program.images.size(), 3U);
    EXPECT_THAT(program.images[0].pixels.at(0),
                testing::ElementsAre(1, 0, testing::FloatNear(0.50289F, 1e-5F))); // sRGB 188
    EXPECT_EQ(program.images[1].pixels, (std::vector<Float3>{{2, 2.5, 3}, {0.5, 1, 1.5}}));
    EXPECT_EQ(program.images[2].pixels, (std::vector<Float3>{{6, 6, 6}, {6, INFINITY, 6}})); // the last frame
    EXPECT_THAT(program.warnings.at(0), HasSubstr("\"absent\" was not published"));

    const Finding finding = findings_of(published).at(0);
    EXPECT_EQ(std::tuple(finding.kind, finding.site.line, finding.pixel),
              std::tuple(FindingKind::Inf, line_of("values.cu", "image"), Pixel{1, 0}));
    const Float3 a = {0, 0, 1}, b = {0, 2, 0}, c = {3, 0, 0};
    EXPECT_EQ(program.backdrop, (Backdrop{{{1, 2, 3, 4}}, {{a, b, c}, {c, b, a}}, {"room.obj"}}));
    EXPECT_EQ(decode_capture(encode_capture(published)), published);
}

TEST_P(Watches, OneIsGatheredFromEveryThread) {
    const auto gathered = [&](const LayerSpec& spec) {
        Layer layer = Layer::blank(3, 2);
        add_gathered(layer, capture(gathering_terms(spec), "values bounces"));
        Texts texts;
        for (int index = 0; index < 6; ++index) texts.push_back(layer.text_at({index % 3, index / 3}));
        return texts;
    };
    EXPECT_EQ(gathered({.name = "ray.depth", .bounce = 2, .sample = 1}),
              (Texts{"not reached", "102", "102", "not reached", "112", "112"}));
    EXPECT_EQ(gathered({.name = "ray.depth"}), (Texts{"1", "1", "1", "11", "11", "11"}));
    EXPECT_EQ(gathered(layer_named("path-length")), (Texts{"1", "2", "3", "1", "2", "3"}));
    EXPECT_EQ(gathered(layer_named("stack-high-water")), (Texts{"1", "1", "1", "2", "2", "2"}));
}

TEST_P(Watches, DoNothingUnlessAskedFor) {
    EXPECT_EQ(run_shell(command("", "slots pointer")).output, "2 2 5 ");
    EXPECT_FALSE(exists(file));
}

} // namespace
} // namespace raystack::test
