#pragma once

#include "files/errands.h"

#include <QStringList>

#include <filesystem>

namespace raystack::gui {

/// The files last opened or saved, newest first.
class RecentFiles : public QObject {
    Q_OBJECT
public:
    explicit RecentFiles(Errands& disk) : disk_(disk) {}

    /// From now on the list is the user's, shared with their other editors.
    void use_settings();

    const QStringList& files() const { return files_; }

    void add(const std::filesystem::path& file);
    void remove(const std::filesystem::path& file);
    void clear();

Q_SIGNALS:
    void changed();

private:
    void update(const std::function<void(QStringList&)>& change);

    Errands& disk_;
    bool uses_settings_ = false;
    QStringList files_;
};

} // namespace raystack::gui
