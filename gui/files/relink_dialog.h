#pragma once

#include <QDialog>

#include <filesystem>

class QPushButton;
class QTreeWidget;

namespace raystack::gui {

class AssetLoader;

/// Lists the files that the scene cannot read, and asks where they are. It closes when none is left.
class RelinkDialog : public QDialog {
    Q_OBJECT
public:
    /// Its file dialog starts in `folder`.
    RelinkDialog(AssetLoader& assets, std::filesystem::path folder, QWidget& parent);

private:
    void follow_assets();
    void locate();

    AssetLoader& assets_;
    std::filesystem::path folder_;
    QTreeWidget* list_;
};

} // namespace raystack::gui
