# Someone else's project. It fetches RayStack from the folder RAYSTACK_SOURCE, or else finds it installed.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 11) # the probe must raise this itself
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(RAYSTACK_SOURCE)
    include(FetchContent)
    FetchContent_Declare(RayStack SOURCE_DIR ${RAYSTACK_SOURCE})
    FetchContent_MakeAvailable(RayStack)
else()
    find_package(RayStack 0.1 REQUIRED COMPONENTS probe OPTIONAL_COMPONENTS emulate)
endif()

get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
if(CMAKE_BUILD_TYPE OR "CUDA" IN_LIST languages)
    message(FATAL_ERROR "RayStack set the build type '${CMAKE_BUILD_TYPE}' or the languages ${languages}")
endif()

add_executable(on_host on_host.cpp)
target_link_libraries(on_host PRIVATE RayStack::probe)

if(TARGET RayStack::emulate)
    add_executable(emulated EXCLUDE_FROM_ALL kernel.cu)
    raystack_emulate_sources(emulated)
endif()

# The same file in the same folder, in a language that was not enabled when RayStack was added.
if(NVCC)
    set(CMAKE_CUDA_COMPILER ${NVCC})
    set(CMAKE_CUDA_STANDARD 14)
    enable_language(CUDA)
    add_library(for_gpu OBJECT kernel.cu)
    target_link_libraries(for_gpu PRIVATE RayStack::probe)
endif()
