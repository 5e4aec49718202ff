#pragma once

#include "files/reading.h"

#include <QTimer>

namespace raystack::gui {

class Session;

/// Adds models and scenes to the document, one after another, while editing goes on. Each is one step of the
/// history. What could not be carried over is given as the session's warnings.
class Importer : public QObject {
public:
    Importer(Session& session, const std::filesystem::path& worker_program);

    /// Cancelling it drops the files that are waiting too.
    Reading& reading() { return reading_; }

    void import(const std::filesystem::path& file);

private:
    void read_next();
    void merge();
    void drop_all();

    Session& session_;
    Reading reading_;
    std::deque<std::filesystem::path> files_; ///< the first is being read, or has been
    std::optional<Loaded> loaded_;
    QTimer drag_timer_; ///< an edit would cancel a drag, so the merge waits for its end
};

} // namespace raystack::gui
