#pragma once

#include "files/reading.h"
#include "model/session.h"

namespace raystack::gui {

/// The model files that the inspected program names as its backdrop, read in the background. A relative path
/// starts at the program's folder, or at that of a saved capture.
class PublishedModels : public QObject {
    Q_OBJECT
public:
    PublishedModels(Session& session, QObject* parent);

    /// Of those read so far. If there are too many to draw, an even selection.
    const raystack::Backdrop& shapes() const { return shapes_; }

Q_SIGNALS:
    void changed();

private:
    void follow_capture();
    void read_from(std::size_t index);

    Session& session_;
    std::optional<Reading> reading_; ///< it has a thread, which few programs need
    std::vector<std::filesystem::path> files_;
    raystack::Backdrop shapes_;
};

} // namespace raystack::gui
