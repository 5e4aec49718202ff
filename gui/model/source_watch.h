#pragma once

#include "files/errands.h"
#include "scene/assets.h"

#include <QTimer>

#include <filesystem>

namespace raystack::gui {

/// Keeps a kernel's sources as they are on disk: its file, what that includes, and includes that are yet to
/// be written. It goes by their names, so an editor may save by renaming.
class SourceWatch : public QObject {
    Q_OBJECT
public:
    SourceWatch();

    /// No file ends the watch. Following the same one again does nothing.
    void follow(const std::filesystem::path& file);

    /// Null until they have been read, and while they cannot be.
    const SourceAsset& sources() const { return sources_; }
    /// Why they cannot be read, if so.
    const std::string& trouble() const { return trouble_; }

Q_SIGNALS:
    void changed();

private:
    class Reader;
    void look();

    std::filesystem::path file_;
    std::shared_ptr<Reader> reader_; ///< used only by the errands
    SourceAsset sources_;
    std::string trouble_;
    QTimer timer_;
    Errands errands_;
};

} // namespace raystack::gui
