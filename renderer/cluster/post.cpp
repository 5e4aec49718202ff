#include "cluster/post.h"

#include "support/error.h"
#include "support/installation.h"

#include <dlfcn.h>

namespace raystack::cluster {

JoinJob& load_mpi() {
    const std::filesystem::path plug_in = installation() / "lib/raystack/libraystack_mpi.so";
    if (!std::filesystem::exists(plug_in))
        throw DeviceError(
            "--mpi needs a plug-in that is not installed; install the package raystack-mpi, or build "
            "RayStack where MPI's headers are (libopenmpi-dev)");
    // It stays loaded, and MPI's own plug-ins look for its symbols.
    void* library = dlopen(plug_in.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* join = library != nullptr ? dlsym(library, "raystack_join_job") : nullptr;
    if (join == nullptr)
        throw DeviceError(std::string("--mpi cannot load its plug-in (") + dlerror() +
                          "); install the MPI that RayStack was built with, or build it again");
    return *reinterpret_cast<JoinJob*>(join);
}

} // namespace raystack::cluster
