// Ray trees, findings and their reports, from small tracers written here.
#include "inspector/recorder.h"

#include "analysis/ray_tree.h"
#include "report/json_report.h"
#include "report/text_report.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace raystack::test {
namespace {

using Slots = std::vector<Slot>;

/// A tracer in the contract's shape. Ray n spawns rays 2n and 2n + 1, and from 4 on they miss.
template <int Capacity>
void branching_tracer() {
    struct Ray {
        Point o, d;
    };
    Stack<Ray, Capacity> pending;
    LoopGuard guard(1000);
    pending.push({{1, 0, 0}, {0, 0, 1}});
    while (!pending.empty() && guard.turn()) {
        RS_SCOPE("bounce");
        const Ray ray = pending.pop();
        const float t = ray.o.x < 4 ? ray.o.x / 10 : INFINITY;
        RS_RAY(ray.o, ray.d, t);
        RS_WATCH(t);
        RS_CHECK(t > 0);
        RS_CONTRIBUTE(ray.o);
        if (ray.o.x >= 4) {
            RS_END("escaped");
            continue;
        }
        for (const float side : {0.0F, 1.0F}) pending.push({{2 * ray.o.x + side, 0, 0}, ray.d});
    }
}

RayTree tree_of(const Capture& capture) {
    return build_ray_tree(capture, capture.tracks.at(0));
}

template <class T>
std::vector<T> column(const RayTree& tree, T TracedRay::* field) {
    std::vector<T> values;
    values.reserve(tree.rays.size());
    for (const TracedRay& ray : tree.rays) values.push_back(ray.*field);
    return values;
}

TEST(RayTree, APoppedRaysParentIsTheRayThatPushedIt) {
    const Capture capture = record(branching_tracer<3>);
    const RayTree tree = tree_of(capture); // traced in the order 1 3 7 6 2 5 4
    EXPECT_EQ(column(tree, &TracedRay::parent), (Slots{{}, 0, 1, 1, 0, 4, 4}));
    EXPECT_EQ(column(tree, &TracedRay::depth), (std::vector{1, 2, 3, 3, 2, 3, 3}));
    EXPECT_EQ(column(tree, &TracedRay::stack), (std::vector<Slots>{{}, {4}, {4, 3}, {4}, {}, {6}, {}}));
    EXPECT_EQ(column(tree, &TracedRay::pushed), (std::vector<Slots>{{4, 1}, {3, 2}, {}, {}, {6, 5}, {}, {}}));
    EXPECT_EQ(tree.stack_capacity, 3);
    EXPECT_EQ(tree.rays[0].kind, RayKind::Camera);
    EXPECT_EQ(tree.rays[1].t, 0.3F);
    EXPECT_EQ(tree.rays[1].end, std::nullopt);
    EXPECT_EQ(tree.rays[2].t, std::nullopt);
    EXPECT_EQ(tree.rays[2].end, "escaped");
    EXPECT_EQ(tree.rays[2].contribution, (Float3{7, 0, 0}));
    EXPECT_EQ(sample_value(capture.tracks[0]), (Float3{28, 0, 0}));
    EXPECT_TRUE(findings_of(capture).empty());
}

TEST(RayTree, AnOverflowBelongsToTheRayThatPushed) {
    const RayTree tree = tree_of(record(branching_tracer<2>)); // 1 3 6 2 5 4
    EXPECT_EQ(column(tree, &TracedRay::dropped_pushes), (std::vector{0, 1, 0, 0, 0, 0}));
    EXPECT_EQ(column(tree, &TracedRay::parent), (Slots{{}, 0, 1, 0, 3, 3}));
    EXPECT_EQ(tree.rays[1].findings.at(0).kind, FindingKind::StackOverflow);
}

/// Three bounces with no stack, each with a shadow ray, of which the second is blocked.
void chain_tracer() {
    for (int bounce = 0; bounce < 3; ++bounce) {
        RS_SCOPE("bounce");
        RS_WATCH(bounce);
        RS_RAY(Point{}, Point{0, 1, 0}, 2, bounce == 0 ? RayKind::Camera : RayKind::Diffuse);
        RS_WATCH_AS("object", "wall");
        RS_WATCH_AS("throughput", Point{0.1F, 0.5F, static_cast<float>(bounce)});
        {
            RS_SCOPE("light");
            RS_WATCH_AS("pdf", INFINITY);
            RS_RAY(Point{}, Point{1, 0, 0}, bounce == 1 ? 1 : -1, RayKind::Shadow);
            if (bounce == 1) RS_WATCH_AS("blocker", "lid\x1b[2J");
            if (bounce != 1) RS_CONTRIBUTE(Point{1, 2, 3});
        }
        if (bounce == 2) RS_END("depth");
    }
}

TEST(RayTree, WithoutAStackARaysStackIsItsAncestors) {
    const RayTree tree = tree_of(record(chain_tracer));
    EXPECT_EQ(tree.stack_capacity, std::nullopt);
    EXPECT_EQ(column(tree, &TracedRay::parent), (Slots{{}, 0, 0, 2, 2, 4}));
    EXPECT_EQ(column(tree, &TracedRay::stack), (std::vector<Slots>{{}, {0}, {0}, {0, 2}, {0, 2}, {0, 2, 4}}));
}

TEST(RayTree, ValuesBelongToTheRayOfTheirScope) {
    const RayTree tree = tree_of(record(chain_tracer));
    const auto values_of = [&](int ray) {
        std::string text;
        for (const WatchedValue& value : tree.rays.at(ray).values)
            text += value.scope + "/" + value.site.name + " ";
        return text;
    };
    EXPECT_EQ(values_of(2), "bounce/bounce bounce/object bounce/throughput ");
    EXPECT_EQ(values_of(3), "light/pdf light/blocker ");
    EXPECT_EQ(to_text(tree.rays[2].values[0]), "1");
    EXPECT_EQ(tree.rays[3].throughput, (Float3{0.1F, 0.5F, 1}));
    EXPECT_EQ(tree.rays[4].contribution, Float3{});
    EXPECT_EQ(tree.rays[5].contribution, (Float3{1, 2, 3}));
    EXPECT_EQ(tree.rays[4].end, "depth");
}

TEST(RayTree, ACaptureCutShortAnywhereStillGivesATree) {
    Capture capture = record(branching_tracer<3>);
    for (std::vector<Event>& events = capture.tracks.at(0).events; !events.empty(); events.pop_back()) {
        const RayTree tree = tree_of(capture);
        EXPECT_EQ(std::ssize(tree.rays), std::ranges::count(events, EventKind::Ray, &Event::kind));
        for (const TracedRay& ray : tree.rays) EXPECT_LT(ray.parent, ray.id);
    }
}

/// The check on the earlier line only ever fails as a consequence of the later one.
void faulty(Pixel pixel, int sample) {
    const auto consequence = [] { RS_CHECK(2 + 2 == 5); };
    const bool sound = pixel.x < 2 || pixel.y + sample < 2;
    for (int repeat = 0; repeat < 3; ++repeat) {
        RS_CHECK(sound);
        if (!sound && pixel.x == 3) consequence();
    }
}

TEST(Findings, AreGroupedByLineCountedBySampleAndOrderedCauseFirst) {
    const std::vector<Finding> findings = findings_of(record(probe::Mode::Scanning, faulty, 2));
    ASSERT_EQ(findings.size(), 2U);
    EXPECT_EQ(findings[0].message, "check failed: sound");
    EXPECT_EQ(findings[0].count, 6U);
    EXPECT_EQ(findings[0].pixel, (Pixel{2, 2}));
    EXPECT_EQ(findings[0].sample, 0);
    EXPECT_EQ(findings[0].thread, (ThreadId{0, 0, 10}));
    EXPECT_EQ(findings[0].pixels, (std::vector<Pixel>{{2, 1}, {3, 1}, {2, 2}, {3, 2}}));
    EXPECT_EQ(findings[1].message, "check failed: 2 + 2 == 5");
    EXPECT_EQ(findings[1].count, 3U);
}

TEST(Findings, AddUpOverTheCapturesOfAScan) {
    FindingList list;
    list.add(record(probe::Mode::Scanning, [](Pixel pixel, int) { faulty(pixel, 0); }));
    list.add(record(probe::Mode::Scanning, [](Pixel pixel, int) { faulty(pixel, 2); }));
    const Finding first = list.sorted().at(0);
    EXPECT_EQ(first.count, 2U + 6);
    EXPECT_EQ(first.pixels.size(), 6U);
    EXPECT_EQ(first.pixel, (Pixel{2, 0}));
}

TEST(JsonReport, HasTheContractsFieldsWithNullForWhatIsUnknown) {
    const Capture capture = record(chain_tracer);
    const Json report = json_report(capture);
    EXPECT_TRUE(report.at("verified").is_null());
    EXPECT_EQ(report.at("dropped"), 0);
    EXPECT_EQ(report.at("findings"), Json::array());
    const Json& sample = report.at("samples").at(0);
    EXPECT_EQ(sample.at("index"), 0);
    EXPECT_EQ(sample.at("value"), Json({2, 4, 6}));
    EXPECT_EQ(sample.at("thread").at("lane"), 6);

    const Json expected =
        Json::parse(R"({"id": 1, "parent": 0, "depth": 2, "kind": "shadow", "origin": [0, 0, 0],
        "direction": [1, 0, 0], "t": null, "object": null, "contribution": [1, 2, 3], "stack": [0], "end": null})");
    const Json& shadow = sample.at("rays").at(1);
    for (const auto& field : expected.items())
        EXPECT_EQ(shadow.at(field.key()), field.value()) << field.key();
    const Json& value = shadow.at("values").at(0);
    EXPECT_EQ(value.at("name"), "pdf");
    EXPECT_EQ(value.at("value"), "inf");
    EXPECT_EQ(value.at("bits"), Json::array({"0x7f800000"}));
    EXPECT_EQ(value.at("file"), __FILE__);
    EXPECT_EQ(value.at("line"), shadow.at("line").get<int>() - 1);
    EXPECT_TRUE(sample.at("rays").at(0).at("parent").is_null());
    EXPECT_EQ(json_report(capture, 5).at("samples").at(0).at("rays"), Json::array());
}

TEST(JsonReport, GivesFindingsAndErrors) {
    const Json finding = json_report(findings_of(record(probe::Mode::Scanning, faulty))).at(0);
    EXPECT_EQ(finding.at("kind"), "check_failed");
    EXPECT_EQ(finding.at("count"), 2);
    EXPECT_EQ(finding.at("pixel"), Json({2, 2}));
    EXPECT_EQ(finding.at("file"), __FILE__);
    EXPECT_EQ(json_report(Error("bad")).dump(), R"({"error":{"message":"bad","file":null,"line":null}})");
    EXPECT_EQ(json_report(Error("bad", "a", 3)).dump(),
              R"({"error":{"message":"a:3: bad","file":"a","line":3}})");
}

TEST(JsonReport, NumbersReadBackToTheSameBits) {
    for (U32 high = 0; high < 1U << 14; ++high) {
        for (const U32 low : {0U, 1U, 0x2b7e1U}) {
            const float number = float_from_bits(high << 18 | low);
            if (!is_finite(number)) continue;
            ASSERT_EQ(bits_of(Json::parse(json_number(number).dump()).get<float>()), bits_of(number));
            ASSERT_EQ(bits_of(std::strtof(to_text(Scalar(number)).c_str(), nullptr)), bits_of(number));
        }
    }
    EXPECT_EQ(json_numbers({-NAN, INFINITY, -INFINITY}).dump(), R"(["nan","inf","-inf"])");
}

TEST(TextReport, DrawsTheTreeAndSpellsOutControlCharacters) {
    const std::string branching = text_report(record(branching_tracer<3>));
    EXPECT_NE(
        branching.find("   │  ├─ #2 bounce hits nothing  adds (7, 0, 0)  stack 2/3 [#4 #3]  end: escaped\n"),
        std::string::npos)
        << branching;
    const std::string chain = text_report(record(chain_tracer), 0);
    EXPECT_NE(chain.find("blocked by lid\\x1b[2J at t=1"), std::string::npos) << chain;
    EXPECT_EQ(chain.find('\x1b'), std::string::npos);
}

} // namespace
} // namespace raystack::test
