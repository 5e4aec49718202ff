// Recent files, drops, and what opening a model adds.
#include "gui/files/desk.h"

#include "edit/items.h"
#include "image/image_file.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QTest>

namespace raystack::test {
namespace {

using testing::HasSubstr;

class Opening : public Desk {
protected:
    ~Opening() override { QSettings().clear(); }
};

TEST_F(Opening, RecentFilesAreListedKeptAndCleared) {
    EXPECT_FALSE(find<QAction>("file.recent").isEnabled());
    files().recent.use_settings();
    for (const char* name : {"a&b.rscene", "lost.rscene", "c.rscene"}) open(folder.write(name, ball_scene));
    EXPECT_EQ(QSettings().value("recent_files").toStringList().size(), 3);
    EXPECT_THAT(find<QAction>("file.recent.3").text().toStdString(), HasSubstr("a&&b.rscene"));

    std::filesystem::remove(folder / "lost.rscene");
    choose("file.recent.2");
    settle();
    settle();
    EXPECT_THAT(notices(), HasSubstr("lost.rscene has been moved or deleted"));
    EXPECT_EQ(document().path(), folder / "c.rscene");

    press(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
    ASSERT_NE(QApplication::activePopupWidget(), nullptr);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_2);
    wait_until([&] { return document().path() == folder / "a&b.rscene"; });
    settle();

    choose("file.recent.clear");
    settle();
    EXPECT_FALSE(find<QAction>("file.recent").isEnabled());
    EXPECT_TRUE(QSettings().value("recent_files").toStringList().empty());
}

TEST_F(Opening, TheDialogOffersUpperCaseExtensions) {
    press(Qt::Key_O, Qt::ControlModifier);
    EXPECT_THAT(find<QFileDialog>().nameFilters().front().toStdString(), HasSubstr("*.STL"));
    type_path(folder.write("BALL.RSCENE", ball_scene));
    settle();
    EXPECT_FALSE(files().saver.needs_name());
}

TEST_F(Opening, ADroppedModelOpensOrAsks) {
    const auto model = folder.write("leaf.obj", triangle_obj);
    drop({model});
    settle();
    EXPECT_EQ(document().path(), model);

    drop({folder.write("ball.rscene", ball_scene)});
    settle();
    drop({model});
    EXPECT_EQ(question(), "Import leaf.obj into ball.rscene, or open it by itself?");
    answer("open");
    settle();
    EXPECT_EQ(document().path(), model);
}

TEST_F(Opening, SeveralDroppedModelsAreAllImported) {
    start();
    drop({folder.write("a.obj", triangle_obj), folder.write("b.obj", triangle_obj)});
    answer("import");
    settle();
    EXPECT_EQ(document().history().count(), 2);
    drop({folder / "a.obj", folder / "ball.rscene"});
    EXPECT_THAT(notices(), HasSubstr("one file at a time"));
}

TEST_F(Opening, ADroppedSourceFileIsOfferedAndNotRun) {
    const std::filesystem::path source = folder.write("tracer.cu", "int main() {}");
    drop({source});
    wait_until([&] { return asking(); });
    EXPECT_EQ(find<QLineEdit>("program_target").text().toStdString(), source.string());
    EXPECT_FALSE(session.program().active());
}

TEST_F(Opening, ADroppedSkyLightsTheScene) {
    save_image(folder / "sky.exr", Image{2, 1, {{1, 2, 3}, {1, 2, 3}}}, 0, ToneMap::Filmic);
    drop({folder / "sky.exr"});
    EXPECT_THAT(notices(), HasSubstr("Open a scene first"));
    start([](Scene& scene) { scene.environment.strength = 0; });
    drop({folder / "sky.exr"});
    wait_until([&] { return scene().environment.asset != nullptr; });
    EXPECT_EQ(scene().environment.type, EnvironmentType::Image);
    EXPECT_EQ(scene().environment.strength, 1);
    EXPECT_EQ(document().history().count(), 1);
}

TEST_F(Opening, AModelGetsACameraThatChangesNoPixel) {
    session.open(folder.write("leaf.obj", triangle_obj),
                 [](Scene& scene) { scene.settings = {.width = 20, .height = 30, .spp = 2}; });
    settle();
    wait_for_render();
    EXPECT_FALSE(document().modified());
    const auto film = frame().image->pixels;
    ASSERT_TRUE(node("camera").camera);
    document().edit("Remove", [](Scene& scene) { scene.nodes.pop_back(); });
    wait_for_render();
    EXPECT_TRUE(frame().image->pixels == film);
}

TEST_F(Opening, CanBeCancelled) {
    start();
    commands().open(folder.write("leaf.obj", triangle_obj));
    EXPECT_THAT(label("open.progress"), HasSubstr("Opening leaf.obj"));
    push("open.cancel");
    EXPECT_EQ(label("open.progress"), "");
    files().importer.import(folder / "leaf.obj"); // takes as long as the opening would have
    settle();
    EXPECT_EQ(document().path(), folder / "ball.rscene");
}

} // namespace
} // namespace raystack::test
