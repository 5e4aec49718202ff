#pragma once

#include "jit/source_tree.h"

#include <stop_token>

namespace raystack {

/// Turns a source tree into something that a device can load.
class KernelCompiler {
public:
    struct Product {
        std::string binary; ///< empty if the source did not compile
        std::string output;
    };

    virtual ~KernelCompiler() = default;

    /// Changes when the compiler, or a flag that it is given, does.
    virtual std::string identity() const = 0;
    virtual Product compile(const SourceTree& tree, const std::stop_token& stop) const = 0;
};

// Each throws DeviceError if the compiler is not installed.

/// Makes a shared library.
std::unique_ptr<KernelCompiler> host_compiler(const Recipe& recipe);
/// Makes a cubin.
std::unique_ptr<KernelCompiler> nvrtc_compiler(const Recipe& recipe);

} // namespace raystack
