#pragma once

#include "protocol/scene_transfer.h"
#include "remote/asset_store.h"

namespace raystack::remote {

/// Does on a real device what a RemoteDevice asks.
class DeviceHost {
public:
    DeviceHost(Link& link, Device& device, AssetStore& assets)
        : link_(link), device_(device), assets_(assets) {}

    /// Errors are answered too. A KernelFault is then thrown on, since the device is of no more use.
    void answer(const Request& request);

private:
    Response work(const LoadScene& request);
    Response work(const Build& request);
    Response work(const MakeFilm& request);
    Response work(const Expose& request);
    Response work(const Develop& request);
    Response work(const ReadSums& request);
    Response work(const RestoreSums& request);
    Response work(const LookAt& request);
    Response work(const Forget& request);

    Link& link_;
    Device& device_;
    AssetStore& assets_;
    protocol::SceneReceiver receiver_;
    std::map<Handle, std::shared_ptr<const ResidentScene>> scenes_;
    std::map<Handle, std::unique_ptr<Film>> films_;
};

} // namespace raystack::remote
