#include "app/application.h"

#include "report/failure_report.h"
#include "style/theme.h"
#include "support/error.h"

#include <QApplication>

#include <array>
#include <clocale>
#include <cstdio>
#include <cstdlib>

namespace raystack::gui {
namespace {

constexpr const char* advice = "; --screenshot OUT.png saves a picture of the window without one";

/// A message handler is a plain function, so what it needs is kept here.
struct {
    bool json = false;
    QString first_warning;
} start_up;

void intercept_abort(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (start_up.first_warning.isEmpty()) start_up.first_warning = message.section('\n', 0, 0);
    if (type != QtFatalMsg) return;
    const DeviceError error("the display cannot be used (" + start_up.first_warning.toStdString() + ")" +
                            advice);
    const int code = report_failure(std::make_exception_ptr(error), "raystack-editor", start_up.json);
    std::fflush(stdout);
    std::_Exit(code);
}

/// The offscreen platform warns of what it has no windows to do.
void drop_warnings(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtCriticalMsg || type == QtFatalMsg) std::fprintf(stderr, "%s\n", qPrintable(message));
}

} // namespace

std::unique_ptr<QApplication> make_application(const CommandLine& line) {
    if (line.screenshot) qputenv("QT_QPA_PLATFORM", "offscreen");
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && qEnvironmentVariableIsEmpty("DISPLAY") &&
        qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        throw InputError(std::string("there is no display") + advice);

    // Qt keeps these, and must not take any of the real arguments for its own.
    static int count = 1;
    static std::array name = std::to_array("raystack-editor");
    static std::array<char*, 2> words = {name.data(), nullptr};

    start_up.json = line.options.json;
    const QtMessageHandler usual_handler = qInstallMessageHandler(intercept_abort);
    auto application = std::make_unique<QApplication>(count, words.data());
    qInstallMessageHandler(line.screenshot ? drop_warnings : usual_handler);
    std::setlocale(LC_NUMERIC, "C"); // Qt adopts the user's, whose decimal comma would reach flags and files
    QApplication::setOrganizationName("raystack");
    QApplication::setApplicationName("editor");
    QApplication::setDesktopFileName("raystack-editor");
    apply_theme();
    return application;
}

} // namespace raystack::gui
