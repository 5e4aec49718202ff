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
    add(scene.kernel);
    for (const Texture& texture : scene.textures) add(texture);
    for (const Mesh& mesh : scene.meshes) add(mesh);
    return assets;
}

} // namespace

struct SceneSender::State {
    SharedScene sent = std::make_shared<const Scene>();
    Revision revision = 0; ///< 0 before the first
    Assets held;           ///< by the receiver
};

SceneSender::SceneSender() : state_(std::make_unique<State>()) {}
SceneSender::~SceneSender() = default;

std::vector<Message> SceneSender::update(SharedScene scene, Revision revision) {
    Assets needed = assets_of(*scene);
    std::vector<Message> messages;
    for (const auto& [hash, asset] : needed)
        if (!state_->held.contains(hash)) messages.emplace_back(asset);
    messages.emplace_back(SceneChange{revision, make_patch(*state_->sent, state_->revision, *scene)});

    state_->sent = std::move(scene);
    state_->revision = revision;
    state_->held = std::move(needed);
    return messages;
}

struct SceneReceiver::State {
    Scene received;
    Revision revision = 0;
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

const Scene& SceneReceiver::apply(const SceneChange& change) {
    apply_patch(state_->received, state_->revision, change.patch, state_->held);
    state_->revision = change.revision;
    state_->held = assets_of(state_->received);
    return state_->received;
}

} // namespace raystack::protocol
