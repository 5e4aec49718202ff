#include "capture/capture_file.h"
#include "report/exports.h"
#include "report/shell_words.h"
#include "support/error.h"
#include "support/file.h"
#include "support/places.h"

#include <gmock/gmock.h>

namespace raystack::test {
namespace {

using testing::HasSubstr;

Capture fixture(int version) {
    return load_capture(
        source_path("tests/inspector/fixtures/version-" + std::to_string(version) + ".rcapture"));
}

TEST(SharedCapture, VersionThreeStillOpens) {
    const Capture capture = fixture(3);
    EXPECT_EQ(capture.pixel, (Pixel{4, 3}));
    EXPECT_EQ(capture.seed, 7U);
    ASSERT_TRUE(capture.image);
    EXPECT_EQ(capture.image->tone_map, "filmic");
    EXPECT_EQ(capture.image->pixels.at(3 * 8 + 4), capture.value);
    EXPECT_THAT(capture.sources.at(capture.sites.front().file), HasSubstr("#pragma once"));
    EXPECT_FALSE(capture.packed_scene.empty());
    EXPECT_EQ(decode_capture(encode_capture(capture)), capture);
}

TEST(SharedCapture, AProgramsCaptureKeepsItsSourcesAndVerdict) {
    Capture capture = fixture(2);
    capture.sources = {{"a.cu", std::string("one\0two", 7)}, {"empty.h", ""}};
    capture.verified = false;
    EXPECT_EQ(decode_capture(encode_capture(capture)), capture);
}

TEST(SharedCapture, EveryCutIsRefusedAndAnUnknownSectionIsSkipped) {
    const Capture capture = fixture(3);
    std::string bytes = encode_capture(capture);
    for (std::size_t size = 0; size < bytes.size(); size += size + 200 < bytes.size() ? 97 : 1)
        EXPECT_THROW(decode_capture(bytes.substr(0, size)), InputError) << size;
    bytes.insert(bytes.size() - 12, std::string("NEXT\2\0\0\0\0\0\0\0hi", 14));
    EXPECT_EQ(decode_capture(bytes), capture);
}

TEST(Exports, AUsersTextNeverBecomesAFormula) {
    Capture capture{.launches = {{}}, .sites = {{"-x", "@a,b.cu", 3}, {R"(=HYPERLINK("x"))"}}};
    capture.tracks.push_back({.events = {{EventKind::Value, ScalarType::Float, 1, 0, 0, {0xbf800000}},
                                         {EventKind::Value, ScalarType::Text, 1, 0, 0, {1}}}});
    const std::string csv = export_csv(capture);
    EXPECT_THAT(csv, HasSubstr(R"(,'-x,0,-1,0xbf800000,"'@a,b.cu",3)"));
    EXPECT_THAT(csv, HasSubstr(R"csv(,"'=HYPERLINK(""x"")",)csv"));
}

TEST(Exports, AShellReadsBackTheSameWords) {
    EXPECT_EQ(shell_line({"a/b-1.cu", "", "it's $(x)", "~"}), R"(a/b-1.cu '' 'it'\''s $(x)' '~')");
}

} // namespace
} // namespace raystack::test
