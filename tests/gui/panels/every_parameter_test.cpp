#include "edit/parameter_edits.h"
#include "fields/controls.h"
#include "gui/panels/panel_driver.h"
#include "properties/properties_panel.h"
#include "properties/render_settings_panel.h"
#include "style/text.h"

#include <QLabel>
#include <QScrollArea>
#include <QTabBar>

namespace raystack::test {
namespace {

/// Works each declared parameter's field as a user would, knowing only the declaration.
class EveryParameter : public PanelDriver {
protected:
    enum Tab { Object, Materials, World };

    EveryParameter() {
        show(new gui::PropertiesPanel(session));
        show(new gui::RenderSettingsPanel(session));
        base_.textures = {{.id = "wood", .file = "/wood.png"}, {.id = "zinc", .file = "/zinc.png"}};
        base_.materials[1].base_color_texture = "wood";
        base_.materials[1].normal_texture = "wood";
        base_.meshes[0].file = "/ball.obj";
        base_.nodes[2].light = Light{};
        base_.nodes[2].camera = Camera{.aperture_radius = 0.1F};
    }

    template <class Owner>
    void walk(const QString& prefix, const Id& id, Tab tab) {
        for (const Parameter<Owner>& declared : parameters<Owner>()) {
            find<QTabBar>().setCurrentIndex(declared.key == "materials" ? Materials : tab);
            SCOPED_TRACE(declared.key);
            open(where_it_applies(declared, id));
            select({"ball"});
            const SharedScene before = document().scene();
            const ParameterValue old = declared.get(part_of<Owner>(*before, id));
            const ParameterValue wanted = change(prefix + "." + gui::shown_text(declared.key), declared, old);
            EXPECT_NE(to_text(wanted), to_text(old));
            EXPECT_EQ(to_text(declared.get(part_of<Owner>(scene(), id))), to_text(wanted));
            EXPECT_EQ(steps(), 1);
            undo();
            EXPECT_TRUE(difference(*before, scene()).empty());
        }
        EXPECT_EQ(warnings, "");
        expect_nothing_clipped();
    }

private:
    /// Tries each choice of the owner until the parameter has an effect.
    template <class Owner>
    Scene where_it_applies(const Parameter<Owner>& declared, const Id& id) {
        Scene result = base_;
        Owner& owner = part_of<Owner>(result, id);
        for (const Parameter<Owner>& other : parameters<Owner>())
            for (const std::string_view choice : other.choices)
                if (!declared.applies(owner)) other.set(owner, std::string(choice));
        return result;
    }

    ParameterValue change(const QString& name, const Declaration& declared, const ParameterValue& old) {
        const float number = declared.range.contains(0.375) ? 0.375F : 2.375F;
        const QString digits = QString::number(number);
        switch (declared.type) {
        case ValueType::Flag: click(name); return !std::get<bool>(old);
        case ValueType::Integer:
            enter(name, QString::number(std::get<std::int64_t>(old) + 1));
            return std::get<std::int64_t>(old) + 1;
        case ValueType::Number: enter(name, digits); return number;
        case ValueType::Vector2: enter(name + ".y", digits); return Vec2{std::get<Vec2>(old).x, number};
        case ValueType::Vector3:
        case ValueType::Rgb:
            enter(name + (declared.type == ValueType::Rgb ? ".b" : ".z"), digits);
            return Vec3{std::get<Vec3>(old).x, std::get<Vec3>(old).y, number};
        case ValueType::Text: enter(name, "<b>&name"); return std::string("<b>&name");
        case ValueType::Choice: {
            const auto& choices = declared.choices;
            std::string choice(choices.back() == std::get<std::string>(old) ? choices[0] : choices.back());
            choose(name, gui::capitalised(choice));
            return choice;
        }
        case ValueType::Path: {
            auto file = folder.write(declared.file_kind == FileKind::Model ? "new.obj" : "new.png", "");
            choose_file(name, file);
            return file;
        }
        case ValueType::Reference:
        case ValueType::References: break;
        }
        const std::array<Id, 4> ids{"zinc", "paint", "plane", "eye"};
        const Id& id = ids.at(static_cast<std::size_t>(*declared.refers_to));
        choose(name, QString::fromStdString(id));
        return declared.type == ValueType::Reference ? ParameterValue(id) : std::vector{id};
    }

    void expect_nothing_clipped() {
        for (const QScrollArea* area : window.findChildren<QScrollArea*>())
            EXPECT_TRUE(!area->isVisible() || area->widget()->width() == area->viewport()->width());
        for (const QLabel* name : window.findChildren<QLabel*>("field_label"))
            EXPECT_LE(name->fontMetrics().horizontalAdvance(name->text()), name->width())
                << name->text().toStdString();
    }

    Scene base_ = small_scene();
};

TEST_F(EveryParameter, OfSettings) {
    walk<Settings>("settings", "", Object);
}

TEST_F(EveryParameter, OfEnvironment) {
    walk<Environment>("environment", "", World);
}

TEST_F(EveryParameter, OfTexture) {
    walk<Texture>("texture", "wood", Materials);
}

TEST_F(EveryParameter, OfMaterial) {
    walk<Material>("material", "glass", Materials);
}

TEST_F(EveryParameter, OfMesh) {
    walk<Mesh>("mesh", "sphere", Object);
}

TEST_F(EveryParameter, OfNode) {
    walk<Node>("node", "ball", Object);
}

TEST_F(EveryParameter, OfTransform) {
    walk<Transform>("transform", "ball", Object);
}

TEST_F(EveryParameter, OfLight) {
    walk<Light>("light", "ball", Object);
}

TEST_F(EveryParameter, OfCamera) {
    walk<Camera>("camera", "ball", Object);
}

} // namespace
} // namespace raystack::test
