#pragma once

#include "edit/shown_scene.h"
#include "format/carried_scene.h"
#include "worker/picture.h"

#include <QPicture>

namespace raystack::gui {

class Session;

/// The scene that a picture is of.
struct ShotSubject {
    SharedScene scene; ///< the document's, with no placeholders
    Focus focus;
    Settings settings; ///< as rendered, in place of the scene's
    std::optional<Pixel> pixel;
};

/// What the session shows now, with the samples that its film has so far. Nothing if it has no scene.
std::optional<ShotSubject> subject_of(Session& session);

/// A picture, in each form that it can be saved in. Copies share their data.
struct Shot {
    QImage image;
    std::optional<ShotSubject> subject;
    std::shared_ptr<const Image> film; ///< of a render
    std::optional<QPicture> drawing;   ///< of a plot
    bool rounded = false;              ///< the film is
};

Shot shot_of(const Picture& picture, std::optional<ShotSubject> subject);

/// The bytes of a file of the kind that the extension names. Throws InputError if the shot has no such form.
std::string encode_shot(const Shot& shot, const std::filesystem::path& path);

} // namespace raystack::gui
