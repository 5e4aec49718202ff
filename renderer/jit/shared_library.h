#pragma once

#include "support/error.h"

#include <dlfcn.h>

#include <memory>

namespace raystack {

/// A library that is loaded at run time.
class SharedLibrary {
public:
    explicit SharedLibrary(const std::string& name) : name_(name), handle_(dlopen(name.c_str(), RTLD_NOW)) {}

    /// If not, `dlerror` says why.
    explicit operator bool() const { return handle_ != nullptr; }

    /// Null if it has no such function.
    template <class Function>
    Function* find(const char* symbol) const {
        return reinterpret_cast<Function*>(dlsym(handle_.get(), symbol));
    }

    template <class Function>
    Function& get(const char* symbol) const {
        if (auto* function = find<Function>(symbol)) return *function;
        throw DeviceError(std::string("this library has no ") + symbol, name_);
    }

private:
    struct Close {
        void operator()(void* handle) const { dlclose(handle); }
    };

    std::string name_;
    std::unique_ptr<void, Close> handle_;
};

} // namespace raystack
