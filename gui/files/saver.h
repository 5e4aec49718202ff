#pragma once

#include "worker/file_work.h"

namespace raystack::gui {

class Session;

/// Writes files off the UI thread, each in one step. A failure is reported through the session.
class Saver {
public:
    /// What to do about a file that is in the way and is not as this editor read or wrote it.
    enum class Stranger { Refuse, Replace };
    enum class Result { Saved, Refused, Failed };

    explicit Saver(Session& session) : session_(session) {}

    /// Save must ask where: the document is new, a model or a bundled scene.
    bool needs_name() const;

    bool busy() const { return under_way_ > 0; }

    /// Saves the scene as it is now, without any drag that is under way. A file with comments, or with
    /// changes that the document never had, is first copied to a free name beside it, and the user is told.
    void save(const std::filesystem::path& path, Stranger stranger,
              const std::function<void(Result)>& done = {});

    /// Any other file.
    void write(const std::filesystem::path& path, const Encoder& encode);

private:
    Session& session_;
    int under_way_ = 0;
};

} // namespace raystack::gui
