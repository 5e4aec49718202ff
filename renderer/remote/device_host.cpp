#include "remote/device_host.h"

#include "device/kernel_fault.h"
#include "protocol/failure.h"
#include "scene/validate.h"

namespace raystack::remote {

void DeviceHost::answer(const Request& request) try {
    const auto work_on = [this](const auto& call) -> Response {
        if constexpr (requires { this->work(call); })
            return work(call);
        else
            throw DeviceError("the other process sent a request out of turn");
    };
    respond(link_, std::visit(work_on, request));
} catch (const KernelFault& fault) {
    const KernelFault::Circumstances& where = fault.where();
    respond(link_, Fault{fault.deed(), where.launch, where.active, where.on_gpu, where.recording});
    throw DeviceError(fault);
} catch (const BuildError& error) {
    respond(link_, BuildFailed{error.report()});
} catch (const std::exception& error) {
    respond(link_, protocol::to_failed({}, error));
}

Response DeviceHost::work(const LoadScene& request) {
    for (const Offer& offer : request.assets) receiver_.add(assets_.accept(offer));
    const Scene& scene = receiver_.apply(request.change);
    validate(scene);
    const ResidentScene& resident = *(scenes_[request.scene] = device_.load(scene));
    return Loaded{resident.view,         resident.warnings,       resident.object_nodes,
                  resident.object_names, resident.material_names, resident.light_names};
}

Response DeviceHost::work(const Build& request) {
    return device_.build(*scenes_.at(request.scene), request.for_probe ? Use::Probe : Use::Render,
                         request.patience);
}

Response DeviceHost::work(const MakeFilm& request) {
    films_[request.film] = device_.make_film(request.window);
    return Done{};
}

Response DeviceHost::work(const Expose& request) {
    Film& film = *films_.at(request.film);
    const ResidentScene& scene = *scenes_.at(request.scene);
    const Stopwatch watch;
    Recording recording;
    if (request.control)
        recording = film.expose(scene, request.launches, *request.control);
    else
        film.expose(scene, request.launches.at(0));
    return Exposed{watch.seconds(), std::move(recording)};
}

Response DeviceHost::work(const Develop& request) {
    return films_.at(request.film)->develop(request.samples);
}

Response DeviceHost::work(const ReadSums& request) {
    return films_.at(request.film)->sums();
}

Response DeviceHost::work(const RestoreSums& request) {
    films_.at(request.film)->restore(request.sums);
    return Done{};
}

Response DeviceHost::work(const LookAt& request) {
    const Stopwatch watch;
    std::vector<SightPixel> pixels = device_.look(*scenes_.at(request.scene), request.gaze, request.area);
    return Looked{watch.seconds(), std::move(pixels)};
}

Response DeviceHost::work(const Forget& request) {
    scenes_.erase(request.handle);
    films_.erase(request.handle);
    return Done{};
}

} // namespace raystack::remote
