# Linked in statically where it can be, so that programs need no Boost to run.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.71 CONFIG QUIET COMPONENTS context)
if(NOT TARGET Boost::context)
    set(Boost_USE_STATIC_LIBS OFF)
    find_package(Boost 1.71 CONFIG QUIET COMPONENTS context)
endif()
if(NOT TARGET Boost::context)
    if(RAYSTACK_PROGRAMS)
        message(FATAL_ERROR "Emulation needs Boost.Context. On Debian and Ubuntu, install libboost-context-dev.")
    endif()
    message(STATUS "RayStack::emulate is left out: Boost.Context was not found")
    return()
endif()

add_library(raystack_emulate SHARED
    allocations.cpp copies.cpp device.cpp device_functions.cpp errors.cpp faults.cpp fibre.cpp launch.cpp pages.cpp
    random.cpp scheduler.cpp shared_memory.cpp streams.cpp turns.cpp)
add_library(RayStack::emulate ALIAS raystack_emulate)
set_target_properties(raystack_emulate PROPERTIES
    EXPORT_NAME emulate LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(raystack_emulate PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/inspector/include/raystack/emulate>
    $<INSTALL_INTERFACE:include/raystack/emulate>)
target_compile_definitions(raystack_emulate INTERFACE RAYSTACK_EMULATE)
target_compile_options(raystack_emulate
    INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-include cuda_runtime.h>"
              $<$<COMPILE_LANGUAGE:CXX>:-Wno-unknown-pragmas> # for `#pragma unroll`
    PRIVATE -ftls-model=initial-exec -fno-semantic-interposition) # both are on the path of every thread
target_link_options(raystack_emulate PRIVATE LINKER:-Bsymbolic-functions LINKER:--exclude-libs,ALL)
target_link_libraries(raystack_emulate PUBLIC raystack_probe PRIVATE Boost::context pthread)
