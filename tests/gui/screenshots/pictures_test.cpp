#include "format/png_text.h"
#include "format/scene_limits.h"
#include "gui/screenshots/studio.h"
#include "image/exr.h"
#include "panels/throughput_panel.h"
#include "screenshots/numbered_file.h"
#include "style/text.h"
#include "support/file.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QLineEdit>
#include <QMenu>
#include <QStatusBar>
#include <QTest>

#include <thread>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;
using Pictures = Studio;

bool carries_scene(const fs::path& png) {
    return find_png_text(read_file(png), carried_scene_keyword, scene_limit).has_value();
}

TEST_F(Pictures, TheRenderIsSavedAsShownOrRaw) {
    render([](Scene& scene) { scene.settings.exposure = 1.5; });
    const QImage shown = session.render().picture()->shown;
    EXPECT_EQ(load(save_shot("render.save", "a.png")), shown);
    EXPECT_EQ(load(save_shot("render.save", "a.JPG")).size(), shown.size());
    EXPECT_TRUE(read_file(folder / "a.JPG").starts_with("\xff\xd8"));
    EXPECT_EQ(read_file(save_shot("render.save", "a.pfm")), film());
    EXPECT_EQ(read_file(save_shot("render.save", "a.exr")), encode_exr(*frame().image));
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(QApplication::clipboard()->image(), shown);
    EXPECT_EQ(notices(), "");
}

TEST_F(Pictures, OneAskedForAfterAnEditWaitsForTheNewFilm) {
    render();
    save_shot("render.save", "first.png");
    document().edit("Enlarge", [](Scene& scene) { scene.settings = {.width = 900, .height = 600}; });
    press(Qt::Key_F3);
    wait_until([&] { return saved.size() == 2; });
    EXPECT_EQ(load("ball-0001.png").size(), QSize(900, 600));
}

TEST_F(Pictures, ViewsAndTheWindowAreSavedAsDrawn) {
    start_from_the_front();
    EXPECT_EQ(load(save_shot("3d_view.save", "3d.png")),
              view_3d().grab().toImage().convertToFormat(QImage::Format_RGB32));
    EXPECT_EQ(load(save_shot("render_view.save", "view.png")).size(), view().size());
    press(Qt::Key_F3, Qt::ControlModifier);
    type_path(folder / "window");
    wait_for_saves();
    EXPECT_EQ(load("window.png").size(), QSize(1366, 768));
    EXPECT_EQ(load("window.png").pixel(view().mapTo(&window, position_of(on_wall))),
              session.render().picture()->shown.pixel(on_wall.x, on_wall.y));
    choose("screenshot.3d_view.copy");
    wait_until([&] { return QApplication::clipboard()->image().size() == view_3d().size(); });
    for (const fs::path& png : saved) EXPECT_TRUE(carries_scene(png)) << png;
}

TEST_F(Pictures, WhatCannotBeSavedSaysWhy) {
    window.workspaces().show_3d_view(false);
    choose("screenshot.3d_view.save");
    for (const auto& [id, reason] : {std::pair("screenshot.3d_view.save", "hidden"),
                                     {"screenshot.render.numbered", "Open a scene"},
                                     {"screenshot.render.background", "Open a scene"},
                                     {"screenshot.plot.throughput.save", "empty"}}) {
        EXPECT_FALSE(find<QAction>(id).isEnabled()) << id;
        EXPECT_THAT(find<QAction>(id).toolTip().toStdString(), HasSubstr(reason));
    }
    while (QWidget* menu = QApplication::activePopupWidget()) menu->close();
}

TEST_F(Pictures, APlotOutOfSightIsSavedAsPixelsOrVectors) {
    render();
    session.pick(on_ball);
    wait_for_capture();
    ASSERT_TRUE(find<gui::ThroughputPanel>().plot()->visibleRegion().isEmpty());
    const QImage image = load(save_shot("plot.throughput.save", "plot.png"));
    ASSERT_EQ(image.size(), QSize(1280, 720));
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), std::size_t{1280} * 720);
    EXPECT_GT(std::ranges::count(pixels, qRgb(0x54, 0x9b, 0xff)), 100) << "the blue curve";
    const std::string pdf = read_file(save_shot("plot.throughput.save", "plot.pdf"));
    EXPECT_TRUE(pdf.starts_with("%PDF"));
    EXPECT_THAT(pdf, Not(HasSubstr("/Subtype /Image")));
}

TEST_F(Pictures, APlotHasAContextMenu) {
    window.workspaces().enter(gui::Workspace::Inspecting);
    render();
    pick(on_ball);
    QWidget* plot = find<gui::ThroughputPanel>().plot();
    QContextMenuEvent event(QContextMenuEvent::Mouse, {20, 20}, plot->mapToGlobal(QPoint(20, 20)));
    QApplication::sendEvent(plot, &event);
    auto& menu = find<QMenu>({}, plot);
    ASSERT_TRUE(menu.isVisible());
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().back()).center());
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(), HasSubstr("Throughput copied"));
    EXPECT_GE(QApplication::clipboard()->image().width(), 1280);
}

TEST_F(Pictures, TheDialogRefusesAnotherKindOfFile) {
    choose("screenshot.window.save");
    wait_until([&] { return asking(); });
    auto* field = &find<QLineEdit>("fileNameEdit");
    field->setText(gui::from_path(folder / "window.exr"));
    QTest::keyClick(field, Qt::Key_Return);
    EXPECT_EQ(label("screenshot.note"), "The name must end in .png or .jpg or .jpeg.");
    type_path(folder / "window.jpg");
}

TEST_F(Pictures, TheChosenTypeGivesABareNameItsExtension) {
    render();
    choose("screenshot.render.save");
    QTest::keyClick(&find<QComboBox>("fileTypeCombo"), Qt::Key_End);
    EXPECT_EQ(label("screenshot.note"), "Only a PNG can carry the scene.");
    type_path(folder / "raw");
    wait_for_saves();
    EXPECT_TRUE(read_file(folder / "raw.pfm") == film());
}

TEST_F(Pictures, OneKeyTakesTheNextNumberBesideTheLast) {
    render();
    folder.write("shots/ball-0007.png", "older");
    folder.write("shots/ball-window-0040.jpg", "another kind");
    save_shot("render.save", "shots/first.png");
    press(Qt::Key_F3);
    press(Qt::Key_F3);
    press(Qt::Key_F3, Qt::ShiftModifier);
    wait_until([&] { return saved.size() == 4; });
    EXPECT_EQ(read_file(folder / "shots/ball-0007.png"), "older");
    EXPECT_EQ(saved[1], folder / "shots/ball-0008.png");
    EXPECT_EQ(saved[2], folder / "shots/ball-0009.png");
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(),
                HasSubstr(folder / "shots/ball-window-0001.png"));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "shots"), {}), 6);
}

TEST_F(Pictures, WritersThatRaceGetANumberEach) {
    const auto write_some = [&] {
        for (int i = 0; i < 20; ++i) gui::write_numbered_file(folder / "a.png", "bytes");
    };
    {
        const std::jthread other(write_some);
        write_some();
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 40);
}

TEST_F(Pictures, TheExamplesNeverBecomeTheFolder) {
    render();
    fs::create_directories(folder / "examples/textures");
    gui::ShotSaver saver(session, folder / "examples");
    for (const char* name : {"a.png", "examples/textures/a.png"})
        saver.save(shots().grab(view()), folder / name);
    wait_until([&] { return saved.size() == 2; });
    EXPECT_EQ(saver.folder(), folder.path());
}

TEST_F(Pictures, TheSceneCanBeLeftOutForGood) {
    shots().saver().use_settings();
    render();
    press(Qt::Key_S, Qt::ShiftModifier | Qt::AltModifier);
    EXPECT_THAT(label("screenshot.note"), HasSubstr("full paths"));
    QTest::mouseClick(&find<QCheckBox>("screenshot.include_scene"), Qt::LeftButton, {}, {6, 8});
    type_path(folder / "bare.png");
    wait_for_saves();
    press(Qt::Key_F3);
    wait_for_saves();
    run("raystack-editor", "ball.rscene --screenshot later.png");
    for (const char* name : {"bare.png", "ball-0001.png", "later.png"})
        EXPECT_FALSE(carries_scene(folder / name)) << name;
    EXPECT_EQ(gui::ShotSaver(session, {}).folder(), folder.path());
}

} // namespace
} // namespace raystack::test
