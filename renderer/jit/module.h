#pragma once

#include "scene/kernel_choice.h"

#include <raystack/kernel/parameter.h>

namespace raystack {

/// A compiled integrator that a device has loaded.
class Module {
public:
    virtual ~Module() = default;

    const std::vector<KernelParameter>& parameters() const { return parameters_; }

    /// For the launches that follow.
    void set_values(const KernelValues& values);

protected:
    /// Takes in what the kernel says of itself. Throws InputError if a declaration makes no sense.
    void declare(const kernel::ParameterList& list);

    /// Overwrites the variable of the parameter with that place in the list.
    virtual void store(std::size_t parameter, const void* bytes, std::size_t size) = 0;

private:
    std::vector<KernelParameter> parameters_;
};

} // namespace raystack
