#pragma once

#include "model/session.h"

#include <QMenu>

#include <functional>

namespace raystack::gui {

/// Opening and saving, with their dialogs.
class FileMenu : public QMenu {
public:
    /// `examples` is the folder of bundled scenes.
    FileMenu(Session& session, const std::filesystem::path& examples, QWidget* main_window);

private:
    using Chosen = std::function<void(const std::filesystem::path&)>;

    void add_examples(const std::filesystem::path& folder);
    void ask_to_open();
    void ask_to_save(const QString& title, const QString& suffix, const Chosen& save);
    QString suggested_name() const;

    Session& session_;
    QString folder_; ///< where the last dialog left off
    QAction* open_;
    QMenu* examples_;
    QAction* save_capture_;
    QAction* save_screenshot_;
};

} // namespace raystack::gui
