// The programs are compiled for x86-64-v3. This file is not, and it runs before any of their other code.
#include <unistd.h>

#include <cstdio>
#include <cstring>

namespace {

void require_processor(int argc, char** argv, char** /*environment*/) {
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
        return;
    const char* message =
        "this processor lacks AVX2, FMA or BMI2, which RayStack needs; in a virtual machine, "
        "choose the host's processor type";
    bool json = false;
    for (int i = 1; i < argc; ++i) json = json || std::strcmp(argv[i], "--json") == 0;
    if (json) {
        dprintf(STDOUT_FILENO, "{\"error\": {\"message\": \"%s\", \"file\": null, \"line\": null}}\n",
                message);
    } else {
        dprintf(STDERR_FILENO, "raystack: %s\n", message);
    }
    _exit(3);
}

[[gnu::section(".preinit_array"), gnu::used]] void (*const first_of_all)(int, char**,
                                                                         char**) = require_processor;

} // namespace
