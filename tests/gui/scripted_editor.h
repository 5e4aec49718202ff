#pragma once

#include "style/text.h"
#include "support/stopwatch.h"
#include "window/main_window.h"

#include <QApplication>
#include <QStandardPaths>
#include <QTest>
#include <QTimer>

namespace raystack::test {

/// The real window, for a program that is not a test to work. Its worker is the `raystack` on PATH.
class ScriptedEditor {
public:
    ScriptedEditor(const std::string& device, QSize size, const std::filesystem::path& examples = {},
                   const remote::Address& machine = {})
        : session({gui::to_path(QStandardPaths::findExecutable("raystack")), device, 0, machine}),
          window(session, examples, size) {
        pulse.setTimerType(Qt::PreciseTimer);
        pulse.start(1);
        QObject::connect(&session, &gui::Session::failed, &pulse,
                         [this](const gui::Failure& failure) { failure_ = failure; });
        QObject::connect(&session.render(), &gui::LiveRender::hindered, &pulse,
                         [this] { failure_ = session.render().hindrance()->failure; });
        window.show();
    }

    /// Runs the event loop. Throws whatever the session reports as a failure.
    void wait_until(const std::function<bool()>& condition) {
        while (!condition() && !failure_) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        if (failure_) std::rethrow_exception(failure_);
    }

    void wait(double seconds) {
        const Stopwatch watch;
        wait_until([&] { return watch.seconds() >= seconds; });
    }

    void open(const std::filesystem::path& path, const gui::SceneAdjustment& adjust = {}) {
        session.open(path, adjust);
        wait_until([&] { return !session.opening() && session.render().picture(); });
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }

    /// In the window.
    void hover(QPoint position) const {
        QCursor::setPos(window.mapToGlobal(position));
        QTest::mouseMove(window.windowHandle(), position);
    }

    /// The middle of the widget of that name, in the window.
    QPoint centre_of(const QString& name) const {
        const auto* widget = window.findChild<QWidget*>(name);
        return widget->mapTo(&window, widget->rect().center());
    }

    gui::Session session;
    gui::MainWindow window;
    QTimer pulse; ///< every millisecond

private:
    gui::Failure failure_;
};

} // namespace raystack::test
