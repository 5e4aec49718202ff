#include "gui/files/desk.h"

#include "compile/camera.h"
#include "edit/items.h"

namespace raystack::test {
namespace {

using testing::HasSubstr;

class Import : public Desk {
protected:
    void import(const std::filesystem::path& file) {
        press(Qt::Key_I, Qt::ControlModifier | Qt::ShiftModifier);
        type_path(file);
        settle();
    }
};

TEST_F(Import, IsOneStepUnderASelectedGroup) {
    start();
    const Scene before = scene();
    import(folder.write("leaf.obj", "mtllib lost.mtl\n" + std::string(triangle_obj)));
    ASSERT_EQ(selected().size(), 1U);
    EXPECT_EQ(node(selected().front()).name, "leaf.obj");
    EXPECT_EQ(scene().nodes.back().parent, selected().front());
    EXPECT_EQ(scene().settings, before.settings);
    EXPECT_EQ(scene().environment, before.environment);
    EXPECT_THAT(notices(), testing::ContainsRegex("Importing leaf.obj: .*lost.mtl"));
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(scene(), before);
}

TEST_F(Import, OfASceneKeepsTheCameraAndListsWhatIsLeftOut) {
    start();
    const auto room = write_room();
    std::filesystem::remove(folder / "room/maps/red.png");
    import(room);
    EXPECT_EQ(scene().nodes[active_camera(scene()).value()].id, "camera");
    EXPECT_THAT(notices(), HasSubstr("its render settings are left out"));
    EXPECT_THAT(notices(), HasSubstr("its environment is left out"));
    EXPECT_EQ(std::ranges::count(notices(), '\n'), 3) << notices();
    EXPECT_THAT(label("missing.text"), HasSubstr("red.png"));
}

TEST_F(Import, BringsNoCameraToASceneWithout) {
    start([](Scene& scene) { scene.nodes.pop_back(); });
    import(write_room());
    EXPECT_FALSE(active_camera(scene()));
    EXPECT_THAT(notices(), HasSubstr("its cameras are left out"));
}

TEST_F(Import, ShowsProgressAndCanBeCancelled) {
    start();
    files().importer.import(folder.write("first.obj", triangle_obj));
    EXPECT_THAT(label("import.progress"), HasSubstr("Importing first.obj"));
    push("import.cancel");
    import(folder.write("second.obj", triangle_obj));
    EXPECT_EQ(document().history().count(), 1);
    EXPECT_EQ(document().selection_name(), "second.obj");
}

TEST_F(Import, LetsADragFinish) {
    start();
    files().importer.import(folder.write("leaf.obj", triangle_obj));
    document().preview([](Scene& scene) { item_with(scene.nodes, "ball").transform.translation.x = 3; });
    settle();
    document().commit("Move");
    wait_until([&] { return document().history().count() == 2; });
    EXPECT_EQ(ball_x(), 3);
}

TEST_F(Import, OfABadFileChangesNothing) {
    start();
    import(folder.write("noise.glb", "noise"));
    EXPECT_THAT(notices(), HasSubstr("noise.glb"));
    import(folder.write("void.rscene", R"({"format": "raystack-scene", "version": 1})"));
    EXPECT_THAT(notices(), HasSubstr("no objects"));
    EXPECT_FALSE(document().modified());
}

TEST_F(Import, DoesNotLandInAnotherScene) {
    start();
    files().importer.import(folder.write("leaf.obj", triangle_obj));
    commands().start_new();
    settle();
    EXPECT_FALSE(document().modified());
}

} // namespace
} // namespace raystack::test
