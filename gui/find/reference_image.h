#pragma once

#include "files/errands.h"
#include "find/reference.h"
#include "model/session.h"

namespace raystack::gui {

/// An image that the picture should match. It is compared again with each new picture, off the UI thread.
class Reference : public QObject {
    Q_OBJECT

public:
    struct Worst {
        Pixel pixel;
        float distance = 0;
        Float3 here{}, reference{};
    };
    struct Outcome {
        std::shared_ptr<const Layer> difference;
        DifferenceSummary summary;
        std::vector<Worst> worst;
    };

    Reference(Session& session, QObject* parent);

    /// A float image is set beside the picture's own values, and an 8-bit one beside what the screen shows.
    void load(const std::filesystem::path& path);
    bool loaded() const { return image_ != nullptr; }
    /// Null without a picture of its size.
    const std::shared_ptr<const Outcome>& outcome() const { return outcome_; }
    QString status() const;

Q_SIGNALS:
    void opened();
    void changed();

private:
    void compare();

    Session& session_;
    QString name_;
    std::shared_ptr<const Raster> image_;
    std::shared_ptr<const Outcome> outcome_;
    bool comparing_ = false;
    bool outdated_ = false;
    Errands errands_;
};

} // namespace raystack::gui
