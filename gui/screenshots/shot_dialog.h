#pragma once

#include <QFileDialog>

#include <filesystem>

class QCheckBox;

namespace raystack::gui {

class Label;
class ShotSaver;

enum class ShotKind { Render, Widget, Plot };

/// Asks where to save a picture, and whether a PNG is to carry the scene. It is Qt's own dialog, since a
/// desktop's cannot be added to. It deletes itself.
class ShotDialog : public QFileDialog {
    Q_OBJECT
public:
    /// `name` is suggested, with ".png". Accepting gives the saver the answer about the scene.
    ShotDialog(QWidget& parent, const QString& title, const std::string& name, ShotKind kind, bool has_scene,
               ShotSaver& saver);

    /// Goes above the question about the scene.
    void add_row(const QString& label, QWidget* field);

    /// Returns at once. `chosen` is called as the dialog is accepted.
    void ask(const std::function<void(const std::filesystem::path&)>& chosen);

protected:
    void accept() override;

private:
    QString suffix() const;
    void follow_name();

    ShotSaver& saver_;
    bool has_scene_;
    QStringList suffixes_; ///< that are allowed, without their dots
    QCheckBox* include_;
    Label* note_;
};

} // namespace raystack::gui
