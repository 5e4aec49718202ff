#include "edit/presets.h"
#include "gui/panels/panel_driver.h"
#include "properties/properties_panel.h"
#include "properties/render_settings_panel.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTabBar>

namespace raystack::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class PropertyPages : public PanelDriver {
protected:
    PropertyPages() {
        show(new gui::PropertiesPanel(session));
        open(small_scene());
    }

    void click_tab(int index) {
        const auto& tabs = find<QTabBar>();
        click(tabs.mapTo(&window, tabs.tabRect(index).center()));
    }

    void show_material_of(const std::vector<Id>& ids) {
        select(ids);
        click_tab(1);
    }
};

TEST_F(PropertyPages, SayWhatToDoWhenThereIsNothingToShow) {
    EXPECT_THAT(placeholder(), HasSubstr("Select something"));
    show_material_of({"lamp"});
    EXPECT_THAT(placeholder(), HasSubstr("has no mesh"));
    document().reset({}, nullptr);
    EXPECT_THAT(placeholder(), HasSubstr("Open a scene"));
}

TEST_F(PropertyPages, OfSeveralNodesTheActiveOneIsEdited) {
    select({"ball", "floor"});
    EXPECT_THAT(label("object.several"), HasSubstr("2 selected"));
    EXPECT_EQ(label("mesh.facts"), "2 triangles · shared by 2 nodes");
    click("node.visible");
    EXPECT_FALSE(node("floor").visible);
    EXPECT_TRUE(node("ball").visible);
}

TEST_F(PropertyPages, ANewParentMakesNoCycleAndMovesNothing) {
    select({"table"});
    EXPECT_THAT(options_of("node.parent"), ElementsAre("None", "floor", "lamp", "eye"));
    choose("node.parent", "eye");
    EXPECT_EQ(node("table").transform.translation, (Vec3{0, 1, -5}));
    EXPECT_EQ(shortcuts, 0);
}

TEST_F(PropertyPages, ChangingTabsStartsNoTyping) {
    select({"ball"});
    click("transform.scale.x");
    type("3");
    click_tab(1);
    type("g");
    EXPECT_EQ(shortcuts, 1);
    EXPECT_EQ(node("ball").transform.scale.x, 3);
}

TEST_F(PropertyPages, ASharedMaterialIsMadeSingleUser) {
    show_material_of({"floor"});
    EXPECT_EQ(label("material.users"), "2 users");
    click("material.duplicate");
    enter("material.metallic", "1");
    EXPECT_EQ(label("material.users"), "1 user");
    EXPECT_THAT(node("floor").materials, ElementsAre("paint.001"));
    EXPECT_EQ(material("paint.001").metallic, 1);
    EXPECT_EQ(material("paint").metallic, 0);
}

TEST_F(PropertyPages, AMaterialIsAssignedToAllSelected) {
    show_material_of({"ball"});
    EXPECT_THAT(tooltip("material.assign_to_selected"), HasSubstr("Select the other nodes"));
    select({"floor", "lamp", "ball"});
    click("material.assign_to_selected");
    EXPECT_THAT(node("floor").materials, ElementsAre("glass"));
    EXPECT_THAT(node("table").materials, ElementsAre("paint"));
    EXPECT_THAT(node("lamp").materials, ElementsAre());
}

TEST_F(PropertyPages, EachSlotHasItsOwnMaterial) {
    Scene two_slots = small_scene();
    MeshData data = two_slots.meshes[1].asset->data;
    data.slots = {0, 1};
    two_slots.meshes[1].asset = share(data);
    open(two_slots);
    show_material_of({"floor"});
    EXPECT_THAT(options_of("material.slot"), ElementsAre("1: paint", "2: Default material"));
    choose("material.slot", "2");
    EXPECT_THAT(label("material.none"), HasSubstr("default material"));
    click("material.new");
    EXPECT_THAT(node("floor").materials, ElementsAre("paint", "material"));
}

TEST_F(PropertyPages, EveryPresetApplies) {
    show_material_of({"ball"});
    for (const Preset& preset : presets()) {
        choose("material.preset", QString::fromStdString(std::string(preset.name)));
        EXPECT_EQ(last_step(), std::string(preset.name) + " preset for glass");
        EXPECT_EQ(material("glass").roughness, preset.roughness);
    }
    EXPECT_EQ(material("glass").emission_strength, 10);
    choose("node.materials", "Default");
    choose("material.preset", "Gold");
    EXPECT_THAT(node("ball").materials, ElementsAre("gold"));
}

TEST_F(PropertyPages, ATextureIsOpenedEditedAndDropped) {
    show_material_of({"ball"});
    choose_file("material.base_color_texture.open", folder.write("wood.png", ""));
    choose_file("material.normal_texture.open", folder.write("bumps.png", ""));
    EXPECT_EQ(material("glass").normal_texture, "bumps");
    EXPECT_EQ(find<QLineEdit>("texture.name").text(), "bumps");
    click("material.base_color_texture.edit");
    enter("texture.scale.x", "4");
    EXPECT_EQ(last_step(), "Scale of wood");
    choose("material.base_color_texture", "None");
    EXPECT_EQ(material("glass").base_color_texture, "");
    EXPECT_EQ(find<QLineEdit>("texture.name").text(), "bumps");
}

TEST_F(PropertyPages, AMissingModelIsRelinked) {
    Scene broken = small_scene();
    broken.meshes[0] = {.id = "sphere", .file = folder / "gone.obj", .index = 2};
    open(broken);
    select({"ball"});
    EXPECT_EQ(label("mesh.file.missing"), "Missing");
    choose_file("mesh.file.relink", folder.write("here.obj", ""));
    EXPECT_EQ(scene().meshes[0].file, folder / "here.obj");
    EXPECT_EQ(scene().meshes[0].index, 2);
    document().supply([](Scene& loaded) { loaded.meshes[0].asset = loaded.meshes[1].asset; });
    EXPECT_EQ(label("mesh.file.missing"), "");
}

TEST_F(PropertyPages, ARefusedChoiceSpringsBack) {
    select({"ball"});
    choose("mesh.shape", "File");
    EXPECT_THAT(warnings, HasSubstr("needs a model file"));
    EXPECT_EQ(find<QComboBox>("mesh.shape").currentText(), "Sphere");
}

TEST_F(PropertyPages, AnImageForTheWorldSwitchesItsType) {
    click_tab(2);
    choose_file("environment.file", folder.write("sky.hdr", ""));
    EXPECT_EQ(scene().environment.type, EnvironmentType::Image);
    EXPECT_EQ(last_step(), "Image of the world");
    EXPECT_EQ(steps(), 1);
}

class SettingsPage : public PanelDriver {
protected:
    SettingsPage() {
        show(new gui::RenderSettingsPanel(session));
        open(small_scene());
    }
};

TEST_F(SettingsPage, OffersOnlyCamerasToLookThrough) {
    EXPECT_THAT(options_of("settings.camera"), ElementsAre("Automatic", "eye"));
}

TEST_F(SettingsPage, ASeedIsNeverWrappedRound) {
    enter("settings.seed", "4,294,967,295");
    enter("settings.seed", "4294967296");
    EXPECT_EQ(scene().settings.seed, 4294967295U);
    EXPECT_THAT(warnings, HasSubstr("Seed must be a whole number"));
}

TEST_F(SettingsPage, ClearsTheRegion) {
    EXPECT_THAT(tooltip("settings.clear_region"), HasSubstr("No region is set"));
    enter("settings.region_min.x", "0.5");
    click("settings.clear_region");
    EXPECT_EQ(scene().settings.region_min.x, 0);
    EXPECT_FALSE(find("settings.clear_region").isEnabled());
}

TEST_F(SettingsPage, TheDeviceIsNoEdit) {
    choose("settings.device", "Automatic");
    EXPECT_EQ(session.render().device_choice(), "auto");
    EXPECT_EQ(steps(), 0);
    wait_until([&] { return session.render().device().has_value(); });
    const bool usable = session.render().device()->why_not_cuda.empty();
    EXPECT_EQ(find<QComboBox>("settings.device").model()->index(2, 0).flags().testFlag(Qt::ItemIsEnabled),
              usable);
    EXPECT_EQ(tooltip("settings.device").find("CUDA cannot be used") == std::string::npos, usable);
}

} // namespace
} // namespace raystack::test
