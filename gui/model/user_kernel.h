#pragma once

#include "model/document.h"
#include "model/source_watch.h"

#include <set>

namespace raystack::gui {

/// The kernel that the document names: its sources, and whether the user agrees to run them. Neither is in
/// the document, so no undo, paste or file can bring an agreement with it.
class UserKernel : public QObject {
    Q_OBJECT
public:
    enum class Standing {
        Unused,   ///< the integrator is a built-in one
        Unnamed,  ///< it is a kernel, and there is no file
        Unasked,  ///< the user has yet to agree
        Declined, ///< or would rather not
        Agreed
    };

    /// Where a scene comes from, which says what its sources and its `allowed` mean.
    enum class Origin { Opened, Reloaded, Capture };

    explicit UserKernel(Document& document);

    /// Takes the sources and the command line's agreement out of a scene that is about to be the document's.
    void take_from(Scene& scene, Origin origin);

    /// The scene to render, for the document's or one made from it: with the sources if they may run, and
    /// else with the path tracer. From now on, it is that scene's kernel that is watched.
    SharedScene attach(const SharedScene& scene);

    Standing standing() const;
    /// Whether the path tracer renders in its place.
    bool stood_in_for() const { return standing() != Standing::Unused && standing() != Standing::Agreed; }
    /// Empty while it is unused.
    const std::filesystem::path& file() const { return file_; }
    /// Whether the sources are those that came in a capture, and not the disk's.
    bool packed() const { return packed_ && !file_.empty() && file_ == packed_file_; }
    /// Null until they have been read, and while they cannot be.
    const SourceAsset& sources() const { return packed() ? packed_ : watch_.sources(); }
    const std::string& trouble() const { return watch_.trouble(); }

    /// Agrees to the file on disk, and makes it the integrator, as an edit.
    void use(const std::filesystem::path& file);
    void agree();
    void decline();

Q_SIGNALS:
    /// The sources or the agreement.
    void changed();
    /// By `use` or `agree`.
    void chosen();

private:
    Document& document_;
    bool used_ = false;
    std::filesystem::path file_;
    std::filesystem::path declined_;
    std::set<std::filesystem::path> agreed_files_;
    std::set<std::string> agreed_packs_; ///< by hash
    SourceAsset packed_;
    std::filesystem::path packed_file_;
    SourceWatch watch_;
};

/// Whether the file is a kernel rather than a program: it defines `integrate` against <raystack/kernel.h>,
/// and has no `main`. It reads the disk.
bool is_kernel_file(const std::filesystem::path& file);

} // namespace raystack::gui
