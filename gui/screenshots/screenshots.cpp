#include "screenshots/screenshots.h"

#include "files/file_names.h"
#include "files/question.h"
#include "model/session.h"
#include "screenshots/plot.h"
#include "screenshots/shot_dialog.h"
#include "screenshots/size_fields.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QTimer>

#include <utility>

namespace raystack::gui {

namespace fs = std::filesystem;

Screenshots::Screenshots(Session& session, const fs::path& examples, QWidget& window)
    : QObject(&window), session_(session), window_(window), saver_(session, examples),
      background_(session, saver_) {
    connect(&session.render(), &LiveRender::changed, this, &Screenshots::serve_waiting);
}

Shot Screenshots::grab(QWidget& widget) const {
    return {widget.grab().toImage(), subject_of(session_)};
}

void Screenshots::shoot_render(Fate fate) {
    if (fate == Fate::Copy) return with_film([this](const Shot& shot) { copy(shot, "Render"); });
    if (fate == Fate::Number)
        return with_film([this](const Shot& shot) { saver_.save_numbered(shot, saver_.stem()); });
    auto* dialog = new ShotDialog(window_, "Save Render", saver_.stem(), ShotKind::Render, true, saver_);
    dialog->ask([this](const fs::path& path) {
        with_film([this, path](const Shot& shot) { saver_.save(shot, path); });
    });
}

void Screenshots::shoot(QWidget& widget, const QString& title, Fate fate) {
    // By the next turn, the button that opened the menu has come up again.
    QTimer::singleShot(0, this, [this, &widget, title, fate] { deliver(grab(widget), title, fate); });
}

void Screenshots::shoot(const Plot& plot, Fate fate) {
    Shot shot = plot.shoot();
    shot.subject = subject_of(session_);
    deliver(shot, plot.title(), fate);
}

void Screenshots::ask_to_render() {
    auto* dialog = new ShotDialog(window_, "Render to File", saver_.stem(), ShotKind::Render, true, saver_);
    auto* fields = new SizeFields(session_.document().scene()->settings);
    dialog->add_row("Si&ze:", fields);
    dialog->setLabelText(QFileDialog::Accept, "&Render");
    dialog->ask([this, fields](const fs::path& path) {
        if (session_.shown())
            background_.start(fields->image_size(), fields->samples(), path);
        else
            emit session_.warned(name_of_file(path) + " was not rendered: the scene is no longer open.");
    });
}

bool Screenshots::may_close() {
    if (!background_.progress()) return true;
    ask(window_, "Render Under Way",
        name_of_file(background_.progress()->destination) +
            " is still being rendered, and will not be saved if you quit.",
        {{"quit", "&Quit Anyway", QMessageBox::DestructiveRole, [this] {
              background_.cancel();
              window_.close();
          }}});
    return false;
}

void Screenshots::with_film(const std::function<void(const Shot&)>& use) {
    waiting_.push_back(use);
    serve_waiting();
}

void Screenshots::serve_waiting() {
    const LiveRender& render = session_.render();
    if (waiting_.empty() || (render.state() == RenderState::Running && !render.can_capture())) return;
    const auto uses = std::exchange(waiting_, {});
    if (!render.can_capture()) {
        emit session_.warned("There is no screenshot: the render ended before its first sample.");
        return;
    }
    for (const auto& use : uses) use(shot_of(*render.picture(), subject_of(session_)));
}

void Screenshots::deliver(const Shot& shot, const QString& title, Fate fate) {
    const std::string name = saver_.stem() + "-" + slug_of(title).toStdString();
    if (fate == Fate::Copy) return copy(shot, title);
    if (fate == Fate::Number) return saver_.save_numbered(shot, name);
    auto* dialog =
        new ShotDialog(window_, "Save " + title, name, shot.drawing ? ShotKind::Plot : ShotKind::Widget,
                       shot.subject.has_value(), saver_);
    dialog->ask([this, shot](const fs::path& path) { saver_.save(shot, path); });
}

void Screenshots::copy(const Shot& shot, const QString& title) {
    QGuiApplication::clipboard()->setImage(shot.image);
    emit copied(QString("%1 copied, %2×%3")
                    .arg(title, QString::number(shot.image.width()), QString::number(shot.image.height())));
}

QString slug_of(const QString& title) {
    return title.toLower().replace(
        QRegularExpression(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption), "-");
}

} // namespace raystack::gui
