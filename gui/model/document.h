#pragma once

#include "scene/scene.h"

#include <QObject>

namespace raystack::gui {

/// The file that is open and its scene. Every change to the scene goes through `edit`.
class Document : public QObject {
    Q_OBJECT
public:
    const std::filesystem::path& path() const { return path_; }

    /// Nothing while no file is open, or when the file is a capture.
    const std::optional<Scene>& scene() const { return scene_; }

    void reset(std::filesystem::path path, std::optional<Scene> scene) {
        path_ = std::move(path);
        scene_ = std::move(scene);
        emit replaced();
    }

    void edit(Scene scene) {
        if (scene_ == scene) return;
        scene_ = std::move(scene);
        emit edited();
    }

Q_SIGNALS:
    void replaced();
    void edited();

private:
    std::filesystem::path path_;
    std::optional<Scene> scene_;
};

} // namespace raystack::gui
