// Arms the probe on a GPU, and reads its records while the kernel runs.
#pragma once

#include <raystack/probe/host/feed.h>
#include <raystack/probe/host/geometry.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

namespace raystack::probe {

/// Without -rdc each translation unit has its own copy of the control, which only that unit can name.
class ControlCopy {
public:
    using Setter = void (*)(const Control&);

    explicit ControlCopy(Setter setter) : setter_(setter) { all().insert(setter); }
    ~ControlCopy() { all().erase(setter_); }
    ControlCopy(const ControlCopy&) = delete;
    ControlCopy& operator=(const ControlCopy&) = delete;

    RS_ONE_PER_PROCESS static std::set<Setter>& all() {
        static auto* const setters = new std::set<Setter>;
        return *setters;
    }

private:
    Setter setter_;
};

#if defined(__CUDACC__) && !defined(RAYSTACK_DISABLE)
static void set_this_units_control(const Control& control) {
    cudaMemcpyToSymbol(device_control, &control, sizeof control);
}
static const ControlCopy this_units_control(set_this_units_control);
#endif

/// Keeps the probe's own calls out of the program's next `cudaGetLastError`.
class QuietCalls {
public:
    ~QuietCalls() {
        if (before_ == cudaSuccess) cudaGetLastError();
    }

private:
    cudaError_t before_ = cudaPeekAtLastError();
};

/// One GPU's part of the probe. Records go to mapped host memory, where they outlast a fault.
class Target {
public:
    static constexpr const char* kind = "cuda";

    static int current() {
        int device = 0;
        cudaGetDevice(&device);
        return device;
    }

    static std::string name() {
        cudaDeviceProp properties{};
        cudaGetDeviceProperties(&properties, current());
        return properties.name;
    }

    /// Waits for all work, and gives its error or "".
    static std::string wait() {
        const cudaError_t error = cudaDeviceSynchronize();
        return error == cudaSuccess ? "" : cudaGetErrorString(error);
    }

    /// A stream that is being captured into a graph runs nothing now, and must not be waited for.
    static bool is_recording_graph(cudaStream_t stream) {
        const QuietCalls quiet;
        cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
        return cudaStreamIsCapturing(stream, &status) != cudaSuccess
                   ? cudaPeekAtLastError() == cudaErrorStreamCaptureImplicit
                   : status != cudaStreamCaptureStatusNone;
    }

    /// Zeroed.
    static void* allocate(U64 size) {
        void* memory = nullptr;
        require(cudaMalloc(&memory, size), "allocate " + std::to_string(size >> 20) + " MB for its buffers");
        cudaMemset(memory, 0, size);
        return memory;
    }
    static void release(void* memory) { cudaFree(memory); }

    static bool copy(void* to, const void* from, U64 size) {
        const QuietCalls quiet;
        return cudaMemcpy(to, from, size, cudaMemcpyDefault) == cudaSuccess;
    }

    /// Host or device memory, once the GPU has finished with it. Host memory needs no GPU.
    static bool read(void* to, const void* from, U64 size) {
        const QuietCalls quiet;
        cudaPointerAttributes attributes{};
        const cudaError_t error = cudaPointerGetAttributes(&attributes, from);
        const bool has_no_gpu = error == cudaErrorNoDevice || error == cudaErrorInsufficientDriver;
        if (has_no_gpu || (error == cudaSuccess && attributes.type == cudaMemoryTypeUnregistered))
            return memcpy(to, from, size) != nullptr;
        return wait().empty() && copy(to, from, size);
    }

    /// Through the runtime, so that the program need not link the driver's library.
    static Span allocation_at(const void* address) {
        using Lookup = int (*)(U64* base, std::size_t* size, U64 address);
        const QuietCalls quiet;
        cudaPointerAttributes attributes{};
        cudaPointerGetAttributes(&attributes, address);
        if (attributes.type != cudaMemoryTypeDevice && attributes.type != cudaMemoryTypeManaged) return {};
        void* entry = nullptr;
#if CUDART_VERSION >= 12050
        cudaGetDriverEntryPointByVersion("cuMemGetAddressRange", &entry, 12000, cudaEnableDefault, nullptr);
#else
        cudaGetDriverEntryPoint("cuMemGetAddressRange", &entry, cudaEnableDefault);
#endif
        U64 base = 0;
        std::size_t size = 0;
        if (entry == nullptr ||
            reinterpret_cast<Lookup>(entry)(&base, &size, reinterpret_cast<U64>(address)) != 0)
            return {};
        return {reinterpret_cast<char*>(base), size};
    }

    Target(Feed& feed, U32 capacity)
        : feed_(feed), capacity_(capacity), records_(allocate_on_host<Record>(capacity)) {
        for (U32 i = 0; i < capacity; ++i) records_[i].launch = unknown;
        mapped_records_ = mapped(records_, capacity);
        mapped_sites_ = mapped(feed.sites(), site_capacity);
    }

    /// False once the program has reset the device.
    bool is_alive() const {
        const QuietCalls quiet;
        cudaPointerAttributes attributes{};
        return cudaPointerGetAttributes(&attributes, records_) == cudaSuccess &&
               attributes.type == cudaMemoryTypeHost;
    }

    /// Completes the control, and gives it to every translation unit.
    void arm(Control& control) {
        make_room_on_stack();
        control.records = mapped_records_;
        control.sites = mapped_sites_;
        publish(control);
        if (control.mode != Mode::Probing) return;
        launch_ = control.launch;
        next_ = 0;
        running_ = true;
        reader_ = std::thread([this] {
            std::unique_lock<std::mutex> lock(mutex_);
            while (!stop_.wait_for(lock, std::chrono::milliseconds(20), [this] { return !running_; }))
                drain(0);
        });
    }

    /// Waits for the kernel, and delivers the rest of its records. Gives its error, or "".
    std::string disarm() {
        std::string error = wait();
        if (error.empty()) publish(Control{});
        if (!reader_.joinable()) return error;
        {
            const std::lock_guard<std::mutex> lock(mutex_);
            running_ = false;
        }
        stop_.notify_one();
        reader_.join();
        drain(error.empty() ? 0 : capacity_);
        if (!error.empty()) feed_.deliver_remaining_sites();
        return error;
    }

private:
    static void require(cudaError_t error, const std::string& purpose) {
        if (error != cudaSuccess)
            give_up("the probe cannot " + purpose + ": " + cudaGetErrorString(error), 3);
    }

    template <class T>
    static T* mapped(T* memory, U32 count) {
        void* address = nullptr;
        require(cudaHostRegister(memory, count * sizeof(T), cudaHostRegisterMapped), "map host memory");
        require(cudaHostGetDevicePointer(&address, memory, 0), "map host memory");
        return static_cast<T*>(address);
    }

    /// A kernel that recurses has a stack of fixed size, and the probe's own calls need their share.
    void make_room_on_stack() {
        const QuietCalls quiet;
        std::size_t limit = 0;
        cudaDeviceGetLimit(&limit, cudaLimitStackSize);
        if (limit == stack_limit_) return;
        cudaDeviceSetLimit(cudaLimitStackSize, limit + stack_room);
        cudaDeviceGetLimit(&stack_limit_, cudaLimitStackSize);
    }

    /// It then waits, since a stream that does not block could otherwise overtake the copy.
    static void publish(const Control& control) {
        const QuietCalls quiet;
        for (const ControlCopy::Setter setter : ControlCopy::all()) setter(control);
        cudaDeviceSynchronize();
    }

    /// Delivers whole records up to the first that is not, and goes on past such gaps until `end`.
    void drain(U32 end) {
        do {
            const U32 first = next_;
            while (next_ < capacity_ && peek(&records_[next_].launch) == launch_) ++next_;
            if (next_ > first) feed_.deliver(records_ + first, next_ - first);
        } while (next_ < end && ++next_ < end);
    }

    static constexpr std::size_t stack_room = 2048;

    Feed& feed_;
    std::size_t stack_limit_ = 0; ///< as it was left here
    U32 capacity_;
    Record* records_;
    Record* mapped_records_;
    Site* mapped_sites_;
    U32 launch_ = 0;
    U32 next_ = 0;
    bool running_ = false;
    std::thread reader_;
    std::mutex mutex_;
    std::condition_variable stop_;
};

} // namespace raystack::probe
