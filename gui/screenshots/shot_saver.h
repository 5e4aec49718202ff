#pragma once

#include "files/errands.h"
#include "screenshots/shot.h"

namespace raystack::gui {

/// Encodes and writes shots off the UI thread, and tells the session how that went. It keeps the user's
/// choices about screenshots from one run to the next.
class ShotSaver {
public:
    /// `examples` is the folder of bundled scenes, where nothing is put unasked.
    ShotSaver(Session& session, std::filesystem::path examples);

    /// From now on, changes are remembered. What was remembered is obeyed either way.
    void use_settings() { uses_settings_ = true; }

    /// Whether a PNG carries its scene.
    bool includes_scene() const { return includes_scene_; }
    void set_includes_scene(bool includes);

    /// That of the last screenshot, or else the user's pictures or home.
    const std::filesystem::path& folder() const { return folder_; }

    /// "hall", for the open file.
    std::string stem() const;

    /// Without the scene, if the user has turned that off.
    void save(Shot shot, const std::filesystem::path& path);

    /// The same, as a PNG in `folder` with a name that starts with `name`.
    void save_numbered(Shot shot, const std::string& name);

    /// Saves are done in order, on this queue.
    Errands& errands() { return errands_; }

private:
    /// `write` returns the file that it wrote.
    void run(const std::function<std::filesystem::path()>& write);
    void remember(const QString& key, const QVariant& value);

    Session& session_;
    std::filesystem::path examples_;
    std::filesystem::path folder_;
    bool includes_scene_;
    bool uses_settings_ = false;
    Errands errands_; ///< not the files' queue, where a large picture would hold up saving the scene
};

} // namespace raystack::gui
