#include "edit/items.h"
#include "gui/screenshots/studio.h"
#include "style/text.h"
#include "support/file.h"

#include <QFileDialog>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Reopening = Studio;

TEST_F(Reopening, ADropRestoresTheSceneTheFilmAndThePixel) {
    render([](Scene& scene) { item_with(scene.nodes, "ball").name = "玻璃  球 \"é\" 🔮"; });
    session.pick(on_ball);
    const Scene before = scene();
    const std::string film_before = film();
    const fs::path png = save_shot("window.save", "window.png");
    const std::string bytes = read_file(png);
    press(Qt::Key_N, Qt::ControlModifier);

    drop({png});
    wait_until([&] { return document().path() == png; });
    EXPECT_TRUE(film() == film_before);
    EXPECT_EQ(scene().nodes, before.nodes);
    wait_for_capture();
    EXPECT_EQ(session.picker().pixel(), on_ball);

    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_TRUE(find<QFileDialog>().selectedFiles().front().endsWith("window.rscene"));
    type_path(folder / "window.rscene");
    settle();
    EXPECT_TRUE(read_file(png) == bytes);
}

TEST_F(Reopening, GivesAFocusedFilmThatWasStoppedEarly) {
    start([](Scene& scene) { scene.settings.spp = 16'000'000; });
    session.set_focus({.isolated = {"ball"}, .solo = {"lamp"}});
    wait_until([&] { return session.render().can_capture(); });
    const fs::path png = save_shot("render.save", "early.png");
    open(png);
    wait_for_render();
    EXPECT_EQ(session.render().picture()->shown, load(png));
    EXPECT_FALSE(node("wall").visible);
}

TEST_F(Reopening, FindsAssetsWhetherThePngMovedAloneOrWithThem) {
    open(write_room());
    const std::string film_before = film();
    save_shot("render.save", "room/shot.png");
    fs::copy_file(folder / "room/shot.png", folder / "alone.png");
    open(folder / "alone.png");
    EXPECT_TRUE(film() == film_before);

    fs::rename(folder / "room", folder / "moved");
    open(folder / "moved/shot.png");
    EXPECT_TRUE(film() == film_before);
    EXPECT_EQ(notices(), "");
}

TEST_F(Reopening, KeepsWhatWasMissingAsAReference) {
    const fs::path room = write_room();
    fs::remove(folder / "room/leaf.obj");
    open(room);
    film();
    open(save_shot("render.save", "shot.png"));
    ASSERT_EQ(files().assets.missing().size(), 1);
    EXPECT_EQ(scene().meshes.front().file, fs::canonical(folder / "room") / "leaf.obj");
    EXPECT_EQ(scene().materials.size(), 1);
}

TEST_F(Reopening, APngWithNoGoodSceneIsRefusedByName) {
    render();
    const std::string head = R"({"format": "raystack-screenshot", "version": )";
    for (const auto& [text, words] :
         {std::pair<std::string, std::string>("", "this PNG carries no scene"),
          {head, "the scene in this PNG is damaged"},
          {head + "2}", "this screenshot has format version 2"},
          {head + R"(1, "scene": "{}"})", "cannot read the scene in this PNG: not a RayStack scene"}}) {
        QImage image = session.render().picture()->shown;
        if (!text.empty()) image.setText("raystack", QString::fromStdString(text));
        image.save(gui::from_path(folder / "bad.png"));
        open(folder / "bad.png");
        EXPECT_THAT(notices(), HasSubstr("bad.png: " + words));
        EXPECT_EQ(document().path().filename(), "ball.rscene");
    }
}

TEST_F(Reopening, WorksFromBothCommandLines) {
    render();
    run("raystack-editor", "ball.rscene --pixel 5,4 --screenshot first.png");
    EXPECT_THAT(run("raystack-editor", "first.png --screenshot second.png --json"),
                HasSubstr(R"("pixel":[5,4],"verified":true)"));
    run("raystack", "render second.png -o again.pfm");
    EXPECT_TRUE(read_file(folder / "again.pfm") == film());
}

} // namespace
} // namespace raystack::test
