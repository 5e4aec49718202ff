#include "remote/far_end.h"

#include "protocol/failure.h"
#include "remote/device_host.h"
#include "remote/picture_feed.h"
#include "remote/probe_host.h"
#include "resume/fingerprint.h"
#include "support/error.h"
#include "worker/server.h"

namespace raystack::remote {
namespace {

/// The link, as a worker sees it. Calls on the device are answered on the way.
class FarEnd final : public Connection {
public:
    FarEnd(Link& link, Device& device, AssetStore& assets)
        : link_(link), assets_(assets), host_(link, device, assets), feed_(link) {}

    std::optional<Messages> receive(std::optional<Seconds> patience) override {
        std::optional<Messages> arrived = link_.receive(patience);
        if (!arrived) return {};
        Messages passed;
        for (protocol::Message& message : *arrived) {
            if (!std::holds_alternative<protocol::Parcel>(message)) {
                std::visit([this](auto& request) { notice(request); }, message);
                passed.push_back(std::move(message));
            } else if (const Request request = request_in(message); std::holds_alternative<Offer>(request)) {
                passed.emplace_back(assets_.accept(std::get<Offer>(request)));
            } else {
                host_.answer(request);
            }
        }
        return passed;
    }

    void send(protocol::Message message) override {
        if (auto* frame = std::get_if<protocol::Frame>(&message)) return feed_.show(std::move(*frame));
        if (auto* sighted = std::get_if<protocol::Sighted>(&message)) return feed_.show(std::move(*sighted));
        const auto* answered = std::get_if<protocol::Answered>(&message);
        if (answered == nullptr) return link_.send(message);
        const bool is_map = std::holds_alternative<Layer>(answered->answer) ||
                            std::holds_alternative<Changes>(answered->answer);
        link_.post(Link::pack(message, is_map ? sizeof(Float3) : 1), Lane::Answers, answered->request);
    }

private:
    template <class Kind>
    void notice(Kind& request) {
        if constexpr (std::is_same_v<Kind, protocol::Render>) feed_.set_stopped(false);
        if constexpr (std::is_same_v<Kind, protocol::Stop>) feed_.set_stopped(true);
        if constexpr (std::is_same_v<Kind, protocol::CapturePixel>) feed_.sharpen(request);
        if constexpr (std::is_same_v<Kind, protocol::Inquire>)
            if (auto* click = std::get_if<protocol::CapturePixel>(&request.question)) feed_.sharpen(*click);
    }

    Link& link_;
    AssetStore& assets_;
    DeviceHost host_;
    PictureFeed feed_;
};

void serve_login(Link& link) {
    // The client says nothing more until it is welcomed.
    const std::optional<Messages> first = link.receive();
    if (!first) return;
    const auto greeting = std::get<Greeting>(request_in(first->front()));
    AssetStore assets;
    if (greeting.device.empty()) {
        respond(link, Welcome{.identity = renderer_identity(), .kept = assets.hashes()});
        return host_probe(link, assets);
    }
    const std::unique_ptr<Device> device = open_named_device(greeting.device, greeting.cpu_threads);
    respond(link, Welcome{renderer_identity(), hello_from(*device), device->source_root(), assets.hashes()});
    FarEnd end(link, *device, assets);
    serve(end, *device);
}

} // namespace

void serve_link(int input, int output) {
    Link link(input, output);
    try {
        serve_login(link);
    } catch (const std::exception& error) {
        link.post(Link::pack(protocol::to_failed({}, error)), Lane::Answers);
        link.flush();
        throw;
    }
    link.flush();
}

} // namespace raystack::remote
