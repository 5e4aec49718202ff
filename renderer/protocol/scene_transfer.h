// Keeps a copy of a scene at the far end of a pipe: assets go once, and edits as changes.
#pragma once

#include "protocol/messages.h"
#include "scene/scene.h"

#include <memory>
#include <vector>

namespace raystack::protocol {

class SceneSender {
public:
    SceneSender();
    ~SceneSender();

    /// The assets that the receiver lacks, then the change that brings it to `scene`.
    std::vector<Message> update(SharedScene scene, Revision revision);
    std::vector<Message> update(Scene scene, Revision revision) {
        return update(std::make_shared<const Scene>(std::move(scene)), revision);
    }

private:
    struct State;
    std::unique_ptr<State> state_;
};

class SceneReceiver {
public:
    SceneReceiver();
    ~SceneReceiver();

    void add(const Asset& asset);

    /// The sender's scene, equal in every parameter and asset hash, until the next change. Throws DeviceError
    /// on a bad change.
    const Scene& apply(const SceneChange& change);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace raystack::protocol
