#include "fields/color_picker.h"
#include "fields/number_box.h"
#include "gui/panels/panel_driver.h"
#include "properties/properties_panel.h"

#include <QApplication>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QTest>

#include <bit>
#include <cmath>

namespace raystack::test {
namespace {

using testing::HasSubstr;

TEST(NumberText, ReadsWhatPeopleType) {
    const std::initializer_list<std::pair<const char*, float>> cases = {{"0.5", 0.5F},
                                                                        {"0,5", 0.5F},
                                                                        {",5", 0.5F},
                                                                        {"5.", 5},
                                                                        {" 1e-3 ", 1e-3F},
                                                                        {"1,5E2", 150},
                                                                        {"−2", -2},
                                                                        {"- 2", -2},
                                                                        {"+2", 2},
                                                                        {"2 m", 2},
                                                                        {"2m", 2},
                                                                        {"1,000", 1},
                                                                        {"1 000,5", 1000.5F},
                                                                        {"1,000.5", 1000.5F},
                                                                        {"1.000,5", 1000.5F},
                                                                        {"1,000,000", 1e6F}};
    for (const auto& [text, number] : cases)
        EXPECT_EQ(gui::parse_number(text, {.unit = "m"}), number) << text;
    EXPECT_EQ(gui::parse_number("45°", {.unit = "degrees"}), 45);
    for (const char* text :
         {"", "-", "abc", "1 2", "1,2,3", "1..2", "--1", "nan", "inf", "1e39", "0x10", "2 cm", "1e"})
        EXPECT_EQ(gui::parse_number(text, {.unit = "m"}), std::nullopt) << text;
}

TEST(NumberText, AWholeNumberHasThousandsAndNoFraction) {
    for (const char* text : {"1000", "1,000", "1.000", "1 000", "1e3", "1000.0"})
        EXPECT_EQ(gui::parse_number(text, {.whole = true}), 1000) << text;
    EXPECT_EQ(gui::parse_number("4294967295", {.whole = true}), 4294967295.0);
    for (const char* text : {"1,5", "0,001", "1e300"})
        EXPECT_EQ(gui::parse_number(text, {.whole = true}), std::nullopt) << text;
}

TEST(NumberText, EveryFloatReadsBack) {
    for (std::uint64_t bits = 1; bits <= UINT32_MAX; bits += 858'983) {
        const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        if (!std::isfinite(number)) continue;
        ASSERT_EQ(gui::parse_number(gui::exact_text(number, {}), {}), number);
    }
}

class FormFields : public PanelDriver {
protected:
    FormFields() {
        show(new gui::PropertiesPanel(session));
        open(small_scene());
        select({"ball"});
    }

    void show_material() { find<QTabBar>().setCurrentIndex(1); }
    Vec3 position() { return node("ball").transform.translation; }

    /// Leaves the button down, and returns where.
    QPoint drag(const QString& name, int pixels, Qt::KeyboardModifiers modifiers = {}) {
        const QPoint start = reach(name);
        mouse_down(start);
        for (const int part : {pixels / 2, pixels}) mouse_move(start + QPoint(part, 0), modifiers);
        return start + QPoint(pixels, 0);
    }

    const QString x = "transform.translation.x";
};

TEST_F(FormFields, ADragIsSeenAtOnceAndIsOneStep) {
    const QPoint end = drag(x, 53);
    EXPECT_EQ(position().x, 0.53F);
    EXPECT_EQ(steps(), 0);
    mouse_up(end);
    EXPECT_EQ(steps(), 1);
    EXPECT_EQ(last_step(), "Position of ball");
    undo();
    EXPECT_EQ(position().x, 0);
}

TEST_F(FormFields, ShiftIsFineAndCtrlSnaps) {
    mouse_up(drag(x, 53, Qt::ShiftModifier));
    EXPECT_EQ(position().x, 0.053F);
    mouse_up(drag(x, 53, Qt::ControlModifier));
    EXPECT_EQ(position().x, 0.6F);
}

TEST_F(FormFields, ADragStopsAtTheEndOfTheRange) {
    show_material();
    mouse_up(drag("material.roughness", -90));
    EXPECT_EQ(material("glass").roughness, 0);
    EXPECT_EQ(last_step(), "Roughness of glass");
    EXPECT_EQ(warnings, "");
}

TEST_F(FormFields, EscOrARightClickCancelsADrag) {
    for (const bool by_key : {true, false}) {
        const QPoint end = drag(x, 40);
        by_key ? press(Qt::Key_Escape) : right_click(end);
        mouse_move(end + QPoint(9, 0));
        mouse_up(end);
        EXPECT_EQ(position().x, 0);
        EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
        EXPECT_FALSE(find<gui::NumberBox>(x).typing());
    }
    EXPECT_EQ(steps() + shortcuts, 0);
}

TEST_F(FormFields, TabEntersTheValueAndMovesOn) {
    click(x);
    for (const char* text : {"0,5", "−2 m"}) {
        type(text);
        press(Qt::Key_Tab);
    }
    enter("transform.scale.x", "0.123456789"); // a click elsewhere ends the typing too
    EXPECT_EQ(position(), (Vec3{0.5F, -2, 0}));
    EXPECT_EQ(node("ball").transform.scale.x, 0.123456789F);
    EXPECT_EQ(steps(), 3);
}

TEST_F(FormFields, LookingAtAValueKeepsItsBits) {
    enter(x, "0.33333334");
    click(x);
    EXPECT_EQ(find<QLineEdit>(x).selectedText(), "0.33333334");
    press(Qt::Key_Tab);
    press(Qt::Key_Return);
    EXPECT_EQ(steps(), 1);
}

TEST_F(FormFields, GarbageAndValuesOutOfRangeAreRefused) {
    show_material();
    enter("material.roughness", "rough");
    EXPECT_EQ(std::exchange(warnings, {}), R"(Roughness must be a number from 0 to 1, not "rough")");
    enter("material.roughness", "2");
    EXPECT_EQ(warnings, "Roughness must be a number from 0 to 1, not 2");
    EXPECT_EQ(find<QLineEdit>("material.roughness").text(), "0.25");
    EXPECT_EQ(steps(), 0);
}

TEST_F(FormFields, ShortcutsWorkExceptWhileTyping) {
    for (const QString& name : {x, QString("node.name")}) {
        shortcuts = 0;
        click(name);
        type("g");
        press(Qt::Key_Escape);
        EXPECT_EQ(shortcuts + steps(), 0);
        type("g");
        enter(name, "7");
        type("g");
        EXPECT_EQ(shortcuts, 2);
        EXPECT_EQ(steps(), 1);
        undo();
        EXPECT_EQ(steps(), 0);
    }
}

TEST_F(FormFields, AnEditElsewhereLeavesTypingAlone) {
    click(x);
    type("1");
    document().edit("Lift",
                    [](Scene& changed) { item_with(changed.nodes, "ball").transform.translation.y = 3; });
    type("2");
    press(Qt::Key_Return);
    EXPECT_EQ(position(), (Vec3{12, 3, 0}));
}

TEST_F(FormFields, WhatWasTypedForOneNodeNeverReachesAnother) {
    click(x);
    type("9");
    select({"floor"});
    press(Qt::Key_Return);
    EXPECT_EQ(steps(), 0);
}

TEST_F(FormFields, BackspaceOrTheMenuResets) {
    show_material();
    mouse_move(reach("material.ior"));
    mouse_move(reach("material.roughness"));
    press(Qt::Key_Backspace);
    EXPECT_EQ(material("glass").roughness, 0.5F);

    right_click(reach("material.transmission"));
    auto& menu = find<QMenu>();
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions()[0]).center());
    EXPECT_EQ(material("glass").transmission, 0);
}

TEST_F(FormFields, TheWheelScrollsAndChangesNothing) {
    show_material();
    for (const char* name : {"material.roughness", "material.alpha_mode", "node.materials"}) {
        const QPointF at = reach(name);
        QWheelEvent wheel(at, window.mapToGlobal(at), {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QSpontaneKeyEvent::setSpontaneous(&wheel);
        const QPoint before = find(name).mapTo(&window, QPoint());
        qApp->notify(window.windowHandle(), &wheel);
        EXPECT_LT(find(name).mapTo(&window, QPoint()).y(), before.y()) << name;
    }
    EXPECT_EQ(steps(), 0);
}

TEST_F(FormFields, ThePickerPreviewsAndIsOneStep) {
    select({"lamp"});
    enter("light.color.r", "4");
    for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Return}) {
        click("light.color");
        QWidget* picker = QApplication::activePopupWidget();
        QTest::mouseClick(picker, Qt::LeftButton, {}, gui::ColorPicker::strip.center() + QPoint(1, 0));
        QTest::mouseClick(picker, Qt::LeftButton, {}, gui::ColorPicker::square.topRight() + QPoint(2, -2));
        EXPECT_EQ(node("lamp").light->color, (Color{0, 4, 4}));
        press(key);
        EXPECT_EQ(node("lamp").light->color, key == Qt::Key_Escape ? (Color{4, 1, 1}) : (Color{0, 4, 4}));
    }
    EXPECT_EQ(steps(), 2);
    EXPECT_EQ(shortcuts, 0);
}

TEST_F(FormFields, ADisabledControlSaysWhy) {
    select({"lamp"});
    EXPECT_TRUE(find("light.outer_angle").isEnabled());
    choose("light.type", "Point");
    EXPECT_FALSE(find("light.outer_angle").isEnabled());
    EXPECT_THAT(tooltip("light.outer_angle"), HasSubstr("where a spot is dark.\nOnly a spot has a cone."));
}

} // namespace
} // namespace raystack::test
