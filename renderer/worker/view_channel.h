#pragma once

#include "render/pace.h"
#include "render/survey.h"
#include "worker/connection.h"

namespace raystack {

/// One eye's standing request. After a change it owes a glance, which is as coarse as it must be to come at
/// once, and then, if that was coarse, the full size.
class ViewChannel {
public:
    /// A glance should take about `budget` seconds.
    ViewChannel(Connection& connection, Device& device, Eye eye, double budget);

    void look(const std::optional<Viewpoint>& viewpoint);
    /// The scene has changed.
    void invalidate();

    bool owes_glance() const { return owes_glance_; }
    void glance(const std::shared_ptr<const ResidentScene>& scene, protocol::Revision revision);

    bool refining() const { return full_size_.has_value(); }
    /// Traces one band of the full size.
    void refine();

private:
    void send(Survey finished);

    Connection& connection_;
    Device& device_;
    Eye eye_;
    Pace pace_;
    std::optional<Viewpoint> viewpoint_;
    bool owes_glance_ = false;
    protocol::Revision revision_ = 0;
    std::optional<Survey> full_size_;
};

} // namespace raystack
