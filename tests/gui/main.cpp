#include "style/theme.h"
#include "support/places.h"

#include <QApplication>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const raystack::test::ScratchFolder settings; // file dialogs keep a history
    qputenv("XDG_CONFIG_HOME", settings.path().c_str());
    qputenv("XDG_DATA_HOME", settings.path().c_str());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("raystack");
    QApplication::setApplicationName("editor");
    raystack::gui::apply_theme();
    return RUN_ALL_TESTS();
}
