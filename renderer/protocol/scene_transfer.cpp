#include "protocol/scene_transfer.h"

#include "protocol/scene_patch.h"
#include "support/error.h"

namespace raystack::protocol {
namespace {

/// What a receiver holds once it has a scene. Both ends go by this, so they never disagree on what to send.
Assets assets_of(const Scene& scene) {
    Assets assets;
    const auto add = [&](const auto& item) {
        if (item.asset) assets.try_emplace(item.asset->hash, Asset{item.asset});
    };
    add(scene.environment);
    for (const Texture& texture : scene.textures) add(texture);
    for (const Mesh& mesh : scene.meshes) add(mesh);
    return assets;
}

} // namespace

struct SceneSender::State {
    RevisedScene sent;
    Assets held; ///< by the receiver
};

SceneSender::SceneSender() : state_(std::make_unique<State>()) {}
SceneSender::~SceneSender() = default;

std::vector<Message> SceneSender::update(const Scene& scene, Revision revision) {
    Assets needed = assets_of(scene);
    std::vector<Message> messages;
    for (const auto& [hash, asset] : needed)
        if (!state_->held.contains(hash)) messages.emplace_back(asset);
    messages.emplace_back(SceneChange{revision, make_patch(state_->sent, scene)});

    state_->sent.scene = scene;
    state_->sent.revision = revision;
    state_->held = std::move(needed);
    return messages;
}

struct SceneReceiver::State {
    RevisedScene received;
    Assets held;
};

SceneReceiver::SceneReceiver() : state_(std::make_unique<State>()) {}
SceneReceiver::~SceneReceiver() = default;

void SceneReceiver::add(const Asset& asset) {
    std::visit(
        [&](const auto& shared) {
            if (!shared) throw DeviceError("an asset came without data");
            state_->held.try_emplace(shared->hash, asset);
        },
        asset.asset);
}

Scene SceneReceiver::apply(const SceneChange& change) {
    Scene scene = apply_patch(state_->received, change.patch, state_->held);
    state_->received.scene = scene;
    state_->received.revision = change.revision;
    state_->held = assets_of(scene);
    return scene;
}

} // namespace raystack::protocol
