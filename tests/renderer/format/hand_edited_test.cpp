// Encodings, and the user's locale.
#include "analysis/condition.h"
#include "capture/capture_file.h"
#include "format/json_tree.h"
#include "format/scene_text.h"
#include "report/exports.h"
#include "support/file.h"
#include "support/places.h"
#include "support/process.h"

#include <gmock/gmock.h>

#include <clocale>

namespace raystack::test {
namespace {

std::string bytes_in_order(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text)
        for (const bool high : {big_endian, !big_endian}) bytes += static_cast<char>(high ? unit >> 8 : unit);
    return bytes;
}

TEST(HandEdited, Utf16OpensInEitherByteOrder) {
    const std::u16string text = u"\uFEFF{\"format\": \"raystack-scene\", \"version\": 1,\r\n"
                                u"\"environment\": {\"file\": \"мои карты\\\\空 🌄.exr\"}}\r\n";
    for (const bool big_endian : {false, true}) {
        const std::string bytes = bytes_in_order(text, big_endian);
        EXPECT_EQ(parse_scene(bytes, "/scenes/A.RSCENE").environment.file, "/scenes/мои карты/空 🌄.exr");
        EXPECT_TRUE(is_plain_json(bytes));
        EXPECT_FALSE(is_plain_json(bytes_in_order(text + u"// a note", big_endian)));
        for (const std::string& spoiled : {bytes + "x", bytes.substr(2)})
            EXPECT_THAT([&] { parse_scene(spoiled, "a.rscene"); },
                        testing::ThrowsMessage<InputError>(testing::HasSubstr("save it as UTF-8")));
    }
}

TEST(HandEdited, ACodePageIsRefusedWithItsLineAndTheCure) {
    EXPECT_THAT([] { parse_scene("{\"nodes\": [\n{\"name\": \"caf\xe9\"}]}", "a.rscene"); },
                testing::ThrowsMessage<InputError>(testing::AllOf(
                    testing::StartsWith("a.rscene:2: "), testing::EndsWith("save the file as UTF-8"))));
}

/// Turkish has a decimal comma, and its I is not the capital of i.
class TurkishLocale : public testing::Test {
protected:
    void SetUp() override {
        const Ending made = run_process({{"localedef", "-i", "tr_TR", "-f", "ISO-8859-9", folder / "tr"}});
        ASSERT_EQ(made.exit_code, 0) << made.err;
        setenv("LOCPATH", folder.path().c_str(), 1);
    }
    void TearDown() override {
        std::setlocale(LC_ALL, "C");
        unsetenv("LOCPATH");
    }

    ScratchFolder folder;
};

TEST_F(TurkishLocale, ChangesNothingThatIsReadOrWritten) {
    const auto everything = [] {
        const std::filesystem::path scene = source_path("tests/renderer/format/fixtures/version-1.rscene");
        const Capture capture = load_capture(source_path("tests/inspector/fixtures/version-3.rcapture"));
        return std::vector{format_scene(parse_scene(read_file(scene), scene), scene), encode_capture(capture),
                           export_json(capture), export_csv(capture), export_obj(capture)};
    };
    const std::vector<std::string> usual = everything();
    ASSERT_NE(std::setlocale(LC_ALL, "tr"), nullptr);
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    EXPECT_TRUE(everything() == usual);
    EXPECT_EQ(parse_condition("uv == (0.25,1.5e1)").tests.at(0).numbers, (std::vector{0.25, 15.0}));
    EXPECT_EQ(extension_of("SKY.TIF"), ".tif");
}

} // namespace
} // namespace raystack::test
