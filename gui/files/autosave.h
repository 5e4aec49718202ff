#pragma once

#include "files/errands.h"
#include "files/recovery_file.h"

#include <QTimer>

namespace raystack::gui {

class FileWatch;
class Session;

/// Keeps a copy of the document while it has unsaved changes, and lists the copies of editors that died.
class Autosave : public QObject {
    Q_OBJECT
public:
    Autosave(Session& session, Errands& disk, const FileWatch& watch);

    /// Brings the copy up to date and leaves it, unless `stop` came first.
    ~Autosave() override;

    void start(const std::filesystem::path& folder);

    /// For when the user has saved or given up the changes: removes the copy, and makes no other.
    void stop();

    /// Newest first.
    const std::vector<RecoveryFile>& abandoned() const { return abandoned_; }

    /// The document now holds that copy, which is removed as soon as this editor has written its own.
    void take_over(const std::filesystem::path& file);
    void discard(const std::filesystem::path& file);

Q_SIGNALS:
    void abandoned_changed();

private:
    void follow_document();
    void write(const std::filesystem::path& superseded = {});
    void remove();
    void unlist(const std::filesystem::path& file);

    Session& session_;
    Errands& disk_;
    const FileWatch& watch_;
    QTimer timer_;
    std::filesystem::path file_;      ///< empty while it is off
    std::shared_ptr<QLockFile> lock_; ///< used by the errands
    bool written_ = false;
    bool warned_ = false;
    std::vector<RecoveryFile> abandoned_;
};

} // namespace raystack::gui
