#pragma once

#include "files/file_dialogs.h"
#include "files/saver.h"

#include <QObject>

namespace raystack::gui {

struct Files;
struct RecoveryFile;

/// What the user asks of files, with the dialogs and questions that go with it. It keeps the window's title.
class FileCommands : public QObject {
    Q_OBJECT
public:
    using Next = std::function<void()>;

    /// It belongs to the window.
    FileCommands(Session& session, QWidget& window);
    ~FileCommands() override;

    Session& session() const { return session_; }
    QWidget& window() const { return window_; }

    /// Runs `next` once nothing would be lost: at once, after a save that succeeded, or after Discard.
    void secure_changes(const Next& next);

    /// For a close event. If it is false, the window is closed later, provided the user agrees.
    bool may_close();

    void start_new();
    void open(const std::filesystem::path& file);
    void open_recent(const std::filesystem::path& file);
    void recover(const RecoveryFile& recovery);
    void revert();
    void ask_to_open();
    void ask_to_import();
    void ask_to_relink();

    /// `next` runs only if the scene was saved.
    void save(const Next& next = {});
    void save_as(const Next& next = {});

    /// For any other file, such as a capture. The dialog starts in the folder that was last used.
    void ask_to_write(const QString& title, const std::filesystem::path& name, const FileChosen& chosen);

Q_SIGNALS:
    /// Offers that were put off should be made again.
    void recovery_requested();

private:
    void save_to(const std::filesystem::path& path, Saver::Stranger stranger, const Next& next);
    FileChosen remembering_folder(const FileChosen& chosen);
    void follow_document();

    Session& session_;
    Files& files_;
    QWidget& window_;
    std::filesystem::path folder_ = "."; ///< where the next dialog starts
    bool closing_ = false;
};

} // namespace raystack::gui
