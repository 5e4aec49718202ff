#pragma once

#include "files/errands.h"
#include "files/fingerprint.h"

#include <QTimer>

#include <filesystem>

namespace raystack::gui {

class Document;

/// Notices when the open .rscene no longer holds what was read or saved. It polls, since the system's
/// notifications miss network folders, links and folders that are replaced.
class FileWatch : public QObject {
    Q_OBJECT
public:
    enum class Change { None, Edited, Deleted };

    FileWatch(Document& document, Errands& disk);

    /// The document's file was just read or written, and held this. Empty stops the watch.
    void follow(const Fingerprint& known);

    const Fingerprint& known() const { return known_; }

    /// What the file may hold for a save to replace it unasked: `known`, or a change that was declined.
    const Fingerprint& accepted() const { return accepted_; }

    /// One that the user has not answered yet.
    Change change() const;

    /// Declines the change, which leaves the document unsaved.
    void keep_mine();

Q_SIGNALS:
    void changed();

private:
    class Observer;

    void look();
    void see(const Fingerprint& on_disk);

    Document& document_;
    Errands& disk_;
    QTimer timer_;
    std::shared_ptr<Observer> observer_; ///< used by the errands
    Fingerprint known_;
    Fingerprint accepted_;
    Fingerprint on_disk_;
};

} // namespace raystack::gui
