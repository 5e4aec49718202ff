// Streams and events. All work is done by the time its call returns, so there is never anything to wait for.
#include "errors.h"

#include <cuda_runtime_api.h>

#include <chrono>
#include <optional>

// NOLINTBEGIN(readability-identifier-naming)
struct CUstream_st {};

struct CUevent_st {
    bool timed;
    std::optional<std::chrono::steady_clock::time_point> time;
};
// NOLINTEND(readability-identifier-naming)

using namespace raystack::emulate;

namespace {

template <class T>
cudaError_t create(T** handle, T value) {
    return on_device([&] {
        if (handle == nullptr) return cudaErrorInvalidValue;
        *handle = new T(value);
        return cudaSuccess;
    });
}

cudaError_t check_handle(bool valid) {
    return on_device([&] { return valid ? cudaSuccess : cudaErrorInvalidResourceHandle; });
}

} // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return create(stream, {});
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) {
    return cudaStreamCreate(stream);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    const bool created = stream != nullptr && stream != cudaStreamLegacy && stream != cudaStreamPerThread;
    if (created) delete stream;
    return check_handle(created);
}

cudaError_t cudaStreamQuery(cudaStream_t) {
    return cudaDeviceSynchronize();
}
cudaError_t cudaStreamSynchronize(cudaStream_t) {
    return cudaDeviceSynchronize();
}
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t event, unsigned) {
    return cudaEventSynchronize(event);
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return create(event, {(flags & cudaEventDisableTiming) == 0, std::nullopt});
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    const cudaError_t error = check_handle(event != nullptr);
    delete event;
    return error;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t) {
    if (event != nullptr && event->timed) event->time = std::chrono::steady_clock::now();
    return check_handle(event != nullptr);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return check_handle(event != nullptr);
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return check_handle(event != nullptr);
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return on_device([&] {
        if (milliseconds == nullptr) return cudaErrorInvalidValue;
        if (start == nullptr || end == nullptr || !start->time || !end->time)
            return cudaErrorInvalidResourceHandle;
        *milliseconds = std::chrono::duration<float, std::milli>(*end->time - *start->time).count();
        return cudaSuccess;
    });
}
