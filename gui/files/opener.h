#pragma once

#include "files/reading.h"
#include "files/recovery_file.h"
#include "worker/file_work.h"

namespace raystack::gui {

class Session;

/// Puts another scene or a capture in the document. What is open stays open until that has been read, and if
/// the reading fails or is cancelled. Asking about unsaved changes beforehand is the caller's part.
class Opener : public QObject {
    Q_OBJECT
public:
    /// Is given what replaces the document, to run if the user agrees.
    using Guard = std::function<void(const std::function<void()>&)>;

    /// Hears of success, as a null failure, or of failure. It hears nothing if the file is overtaken or
    /// cancelled.
    using Outcome = std::function<void(const Failure&)>;

    Opener(Session& session, const std::filesystem::path& worker_program);

    Reading& reading() { return reading_; }

    /// The scenes in that folder are bundled ones.
    void protect(const std::filesystem::path& examples) { examples_ = examples; }
    const std::filesystem::path& examples() const { return examples_; }

    /// For edits that were made while a file was being read.
    void set_guard(const Guard& guard) { guard_ = guard; }

    void start_new();
    void open(const std::filesystem::path& path, const SceneAdjustment& adjust = {},
              const Outcome& outcome = {});
    void recover(const RecoveryFile& recovery);

    enum class Assets { Keep, ReadAgain };

    /// Reads the document's file again, as one step of the history, so the view and the selection stay.
    void reload(Assets assets);

    /// The document was opened from among the bundled scenes, and has not been saved since.
    bool bundled() const { return bundled_; }

    /// The command line's flags made the scene differ from its file.
    bool adjusted() const { return adjusted_; }

    /// The document has been saved, so its file is the user's and holds any adjustment.
    void forget_origin();

Q_SIGNALS:
    void reloaded();

private:
    struct Findings;

    /// `origin` is the file that the scene stands for. `adopt` puts it in the document.
    void read(ReadJob job, const std::filesystem::path& origin, const SceneAdjustment& adjust,
              const Outcome& outcome, const std::function<void(Loaded&)>& adopt);
    void replace_document(const std::filesystem::path& path, Loaded& loaded);
    void announce(const Loaded& loaded);

    Session& session_;
    Reading reading_;
    std::filesystem::path examples_;
    Guard guard_;
    SceneAdjustment adjust_;
    bool bundled_ = false;
    bool adjusted_ = false;
};

} // namespace raystack::gui
