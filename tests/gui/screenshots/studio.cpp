#include "gui/screenshots/studio.h"

#include "image/pfm.h"
#include "style/text.h"

#include <QProcess>
#include <QSettings>

namespace raystack::test {

namespace fs = std::filesystem;

Studio::Studio() {
    QObject::connect(&session, &gui::Session::saved, &window,
                     [this](const fs::path& path) { saved.push_back(path); });
}

Studio::~Studio() {
    session.disconnect(&window);
    QSettings().remove("screenshots");
}

void Studio::wait_for_saves() {
    bool drained = false;
    shots().saver().errands().after([&] { drained = true; });
    wait_until([&] { return drained; });
}

fs::path Studio::save_shot(const QString& entry, std::string_view name) {
    choose("screenshot." + entry);
    type_path(folder / name);
    wait_for_saves();
    return folder / name;
}

QImage Studio::load(const fs::path& file) {
    return QImage(gui::from_path(folder.path() / file)).convertToFormat(QImage::Format_RGB32);
}

std::string Studio::film() {
    wait_until([&] {
        return session.render().can_capture() && session.render().state() != gui::RenderState::Running;
    });
    return encode_pfm(*frame().image);
}

std::string Studio::run(const QString& program, const QString& arguments) {
    QProcess process;
    process.setWorkingDirectory(gui::from_path(folder.path()));
    process.start(RAYSTACK_BIN_DIR "/" + program, (arguments + " --device cpu").split(' '));
    process.waitForFinished(-1);
    EXPECT_EQ(process.exitCode(), 0) << process.readAllStandardError().toStdString();
    return process.readAllStandardOutput().toStdString();
}

} // namespace raystack::test
