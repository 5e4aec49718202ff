# Language levels, warnings, and the flags that make the CPU and the GPU compute the same bits.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Nothing is fused unless the source says so, and what it does fuse is one instruction.
set(host_arithmetic -ffp-contract=off -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND host_arithmetic -march=x86-64-v3)
endif()
set(host_warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers -Werror)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${host_arithmetic};${host_warnings}>")

if(RAYSTACK_CUDA)
    find_package(CUDAToolkit 12 QUIET)
endif()
if(RAYSTACK_CUDA AND CUDAToolkit_FOUND)
    set(RAYSTACK_HAS_CUDA ON)
    if(NOT CMAKE_CUDA_COMPILER)
        set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
    endif()
    if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
        # Machine code for Hopper, and PTX that the driver compiles for any other card from Turing on.
        set(CMAKE_CUDA_ARCHITECTURES 75-virtual 90-real CACHE STRING "CUDA architectures")
    endif()
    if(RAYSTACK_EVERY_GPU)
        # 90 alone also gives PTX, which serves any later card that is not listed.
        set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 89-real 90)
        if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
            list(APPEND CMAKE_CUDA_ARCHITECTURES 100-real 120-real)
        endif()
    endif()
    set(CMAKE_CUDA_STANDARD 17)
    set(CMAKE_CUDA_RUNTIME_LIBRARY Static) # so that the program starts where there is no driver
    enable_language(CUDA)
    list(JOIN host_arithmetic "," nvcc_host_arithmetic)
    add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-lineinfo;--Werror=all-warnings>"
                        "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${nvcc_host_arithmetic}>")
else()
    set(RAYSTACK_HAS_CUDA OFF)
    message(NOTICE "Building the CPU device alone. For the CUDA device, install the CUDA Toolkit 12 or "
                   "later (https://developer.nvidia.com/cuda-downloads) and build again.")
endif()
