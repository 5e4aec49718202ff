#pragma once

#include <pthread.h>

namespace raystack::emulate {

/// This OS thread's T, made at first use. Unlike a thread_local, the main thread's outlives the static
/// destructors, which may still launch kernels.
template <class T>
T& per_thread() {
    thread_local T* object = nullptr;
    if (object != nullptr) return *object;
    static const pthread_key_t key = [] {
        pthread_key_t created{};
        pthread_key_create(&created, [](void* ending) {
            delete static_cast<T*>(ending);
            object = nullptr;
        });
        return created;
    }();
    object = new T;
    pthread_setspecific(key, object);
    return *object;
}

} // namespace raystack::emulate
