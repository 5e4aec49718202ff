#include "gui/driver.h"

#include "format/scene_text.h"
#include "scene/region.h"
#include "support/error.h"

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <QTreeWidget>

namespace raystack::test {
namespace {

using Retracing = Driver;
using Pinning = Driver;

TEST_F(Retracing, KeysAndSideButtonsGoThroughThePicksAndNudgesCountAsOne) {
    render();
    pick(on_ball);
    pick(on_wall);
    press(Qt::Key_Right);
    press(Qt::Key_Right);
    press(Qt::Key_Left, Qt::AltModifier);
    EXPECT_EQ(session.picked(), on_wall);
    QTest::mouseClick(window.windowHandle(), Qt::BackButton, {}, view().mapTo(&window, QPoint(9, 9)));
    wait_for_capture();
    EXPECT_EQ(inspection().capture()->pixel, on_ball);
    press(Qt::Key_Right, Qt::AltModifier);
    EXPECT_EQ(session.picked(), on_wall);

    press(Qt::Key_G, Qt::ControlModifier);
    QTest::keyClicks(&find<QLineEdit>("go_to_text"), "7, 32");
    EXPECT_EQ(label("go_to_reading"), "Give x from 0 to 47, and y from 0 to 31.");
    QTest::keyClick(&find<QLineEdit>("go_to_text"), Qt::Key_Backspace);
    QTest::keyClick(&find<QLineEdit>("go_to_text"), Qt::Key_Return);
    EXPECT_EQ(session.picked(), (Pixel{7, 3}));
    EXPECT_FALSE(session.can_retrace(1));
}

TEST_F(Retracing, ABlockAndThreadOfTheRenderLeadToTheirPixel) {
    render([](Scene& scene) {
        scene.settings = {.width = 400, .height = 300, .spp = 2}; // too large for the first launch
        set_region(scene.settings, {10, 20, 380, 270});
    });
    const auto reading_of = [&](const QString& text) {
        if (window.findChild<QLineEdit*>("go_to_text") == nullptr) find<QAction>("pick.go_to").trigger();
        find<QLineEdit>("go_to_text").clear(); // two samples may have the same block and thread
        find<QLineEdit>("go_to_text").setText(text);
        return label("go_to_reading");
    };
    EXPECT_EQ(reading_of("block 48,0 thread 0"), "The render has 48×17×2 blocks of 8×16×1 threads.");
    EXPECT_EQ(reading_of("block 47,0 thread 4,0"),
              "That thread is idle: pixel 390, 20 is outside the render.");
    EXPECT_EQ(reading_of("block 49 thread 9"), "Pixel 19, 37, sample 0");
    EXPECT_EQ(reading_of("block 3,15 thread 5,2"), "Pixel 39, 262");
    QTest::keyClick(&find<QLineEdit>("go_to_text"), Qt::Key_Return);
    wait_for_capture();
    EXPECT_EQ(inspection().capture()->pixel, (Pixel{39, 262}));
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);

    for (const int sample : {0, 1}) {
        inspection().select_track(sample);
        QApplication::processEvents();
        EXPECT_EQ(reading_of(find<QLabel>("thread").text()),
                  "Pixel 39, 262, sample " + std::to_string(sample));
    }
    EXPECT_THAT(reading_of("block 0,0 thread 8,0"), testing::StartsWith("Sample 1's launch has 48×"));
}

TEST_F(Retracing, TheMagnifierShowsTheLayerAroundThePointer) {
    render([](Scene& scene) { scene.settings = {.width = 192, .height = 128, .spp = 1}; });
    QImage layer(192, 128, QImage::Format_RGB32);
    layer.fill(Qt::blue);
    layer.setPixelColor(101, 60, Qt::green);
    view().set_layer({{layer, [](Pixel) { return QString("layer"); }}});
    QTest::mouseMove(window.windowHandle(), view().mapTo(&window, position_of({100, 60})));
    const QRect lens = view().magnifier_rect();
    ASSERT_FALSE(lens.isEmpty());
    EXPECT_EQ(view().grab().toImage().pixelColor(lens.center() + QPoint(12, 0)), QColor(Qt::green));
    press(Qt::Key_M);
    EXPECT_TRUE(view().magnifier_rect().isEmpty());
}

TEST_F(Pinning, APinIsAnEditThatKeepsTheFilmAndShowsWhatLaterEditsChange) {
    render();
    const protocol::Revision revision = frame().revision;
    pick(on_wall);
    press(Qt::Key_K);
    const auto settle = [&] {
        wait_until([&] { return !session.pins().pending(session.pins().pins().at(0)); });
    };
    settle();
    EXPECT_EQ(session.render().revision(), revision);
    EXPECT_TRUE(session.document().modified());
    EXPECT_EQ(parse_scene(format_scene(*session.document().scene(), "a"), "a").pins, (Pins{{5, 4}}));

    pick(on_ball);
    session.document().edit("Paint", [](Scene& scene) { scene.materials[0].base_color.x = 0.5F; });
    settle();
    auto& list = find<QTreeWidget>("pins");
    EXPECT_EQ(list.topLevelItem(0)->text(3), "base_color: (0.8, 0.4, 0.2) → (0.5, 0.4, 0.2)");
    EXPECT_NE(list.topLevelItem(0)->text(1), list.topLevelItem(0)->text(2));
    click_row(list, 0);
    wait_until([&] { return inspection().capture() != nullptr && inspection().capture()->pixel == on_wall; });
    EXPECT_EQ(inspection().site()->name, "base_color");

    press(Qt::Key_Delete);
    EXPECT_TRUE(session.pins().pins().empty());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(session.pins().has(on_wall));
}

TEST(PinsInAFile, ABadOneIsRefusedByLine) {
    EXPECT_THAT(
        [] {
            parse_scene("{\"format\": \"raystack-scene\", \"version\": 1,\n\"pins\": [[1, -2]]}", "a.rscene");
        },
        testing::ThrowsMessage<InputError>(testing::HasSubstr("a.rscene:2: \"pins\" must be")));
}

} // namespace
} // namespace raystack::test
