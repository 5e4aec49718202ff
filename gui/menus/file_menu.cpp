#include "menus/file_menu.h"

#include "menus/actions.h"
#include "style/text.h"
#include "style/theme.h"
#include "window/screenshot.h"

#include <QFileDialog>

namespace raystack::gui {
namespace {

QFileDialog* make_dialog(QWidget* parent, const QString& title, const QString& folder,
                         const QString& filters) {
    auto* dialog = new QFileDialog(parent, title, folder, filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

} // namespace

FileMenu::FileMenu(Session& session, const std::filesystem::path& examples, QWidget* main_window)
    : QMenu("&File", main_window), session_(session), folder_(QDir::currentPath()) {
    open_ =
        add_action(this, {"file.open", "&Open…", "open", "Open a scene, a model or a capture", {"Ctrl+O"}});
    examples_ = addMenu(themed_icon("examples"), "&Examples");
    add_examples(examples);
    addSeparator();
    save_capture_ = add_action(this, {"file.save_capture",
                                      "Save &Capture…",
                                      "save",
                                      "Save the picked pixel's rays and values as a .rcapture",
                                      {"Ctrl+E"}});
    save_screenshot_ = add_action(this, {"file.save_screenshot",
                                         "Save &Screenshot…",
                                         "screenshot",
                                         "Save this window as a PNG",
                                         {"Ctrl+F3"}});
    addSeparator();
    const QAction* quit = add_action(this, {"file.quit", "&Quit", "quit", "Close the editor", {"Ctrl+Q"}});

    connect(open_, &QAction::triggered, this, &FileMenu::ask_to_open);
    connect(save_capture_, &QAction::triggered, this, [this] {
        ask_to_save("Save Capture", "rcapture",
                    [this](const std::filesystem::path& path) { session_.save_capture(path); });
    });
    connect(save_screenshot_, &QAction::triggered, this, [this, main_window] {
        ask_to_save("Save Screenshot", "png", [this, main_window](const std::filesystem::path& path) {
            session_.save(path, screenshot_of(*main_window));
        });
    });
    connect(quit, &QAction::triggered, main_window, &QWidget::close);

    const auto follow_capture = [this] {
        set_available(save_capture_, session_.inspection().capture() != nullptr, "Click a pixel first.");
    };
    connect(&session.inspection(), &Inspection::capture_changed, this, follow_capture);
    follow_capture();
}

void FileMenu::add_examples(const std::filesystem::path& folder) {
    for (const QFileInfo& file :
         QDir(from_path(folder)).entryInfoList({"*.rscene"}, QDir::Files, QDir::Name)) {
        const QString name = file.completeBaseName();
        const QString title = QString(name.left(1).toUpper() + name.mid(1)).replace('&', "&&");
        const QAction* action =
            add_action(examples_, {"file.example." + name, title, {}, "Open the bundled " + file.fileName()});
        connect(action, &QAction::triggered, this,
                [this, path = to_path(file.filePath())] { session_.open(path); });
    }
    QAction* entry = examples_->menuAction();
    entry->setObjectName("file.examples");
    entry->setEnabled(!examples_->isEmpty());
    entry->setToolTip(examples_->isEmpty() ? "The bundled scenes were not found" : "Open a bundled scene");
}

void FileMenu::ask_to_open() {
    const QString models = "*.gltf *.glb *.obj *.fbx *.ply *.stl *.dae";
    QFileDialog* dialog = make_dialog(parentWidget(), "Open", folder_,
                                      "Scenes, models and captures (*.rscene *.rcapture " + models +
                                          ");;Scenes (*.rscene);;Models (" + models +
                                          ");;Captures (*.rcapture);;All files (*)");
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
        folder_ = QFileInfo(file).path();
        session_.open(to_path(file));
    });
    dialog->open();
}

void FileMenu::ask_to_save(const QString& title, const QString& suffix, const Chosen& save) {
    QFileDialog* dialog = make_dialog(parentWidget(), title, folder_, "*." + suffix);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(suggested_name() + "." + suffix);
    connect(dialog, &QFileDialog::fileSelected, this, [this, save](const QString& file) {
        folder_ = QFileInfo(file).path();
        save(to_path(file));
    });
    dialog->open();
}

QString FileMenu::suggested_name() const {
    const QString stem = from_path(session_.document().path().stem());
    const std::optional<Pixel>& pixel = session_.picker().pixel();
    if (pixel) return stem + QString("-%1-%2").arg(pixel->x).arg(pixel->y);
    return stem.isEmpty() ? "raystack" : stem;
}

} // namespace raystack::gui
