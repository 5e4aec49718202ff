find_package(benchmark REQUIRED)

raystack_add_devices(raystack_devices_unprobed EXCLUDE_FROM_ALL)
target_compile_definitions(raystack_devices_unprobed PRIVATE RAYSTACK_DISABLE)
set_target_properties(raystack_devices_unprobed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(raystack_speed OBJECT speed.cpp)
target_link_libraries(raystack_speed PUBLIC raystack_format raystack_import raystack_render benchmark::benchmark)

# The same program twice: as shipped, and with the probe compiled out of its kernels.
add_custom_target(benchmarks)
foreach(variant "" _unprobed)
    add_executable(raystack_benchmark${variant} EXCLUDE_FROM_ALL)
    target_link_libraries(raystack_benchmark${variant} PRIVATE
        raystack_speed raystack_devices${variant})
    set_target_properties(raystack_benchmark${variant} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_dependencies(benchmarks raystack_benchmark${variant})
endforeach()

add_executable(raystack_frames EXCLUDE_FROM_ALL frames.cpp)
target_link_libraries(raystack_frames PRIVATE raystack_import raystack_render raystack_devices)
set_target_properties(raystack_frames PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_dependencies(benchmarks raystack_frames)

if(RAYSTACK_EDITOR)
    foreach(part editing inspecting kernels remote)
        set(name raystack_${part}_benchmark)
        add_executable(${name} EXCLUDE_FROM_ALL ${part}.cpp)
        target_include_directories(${name} PRIVATE ..)
        target_link_libraries(${name} PRIVATE raystack_widgets Qt6::Test benchmark::benchmark)
        set_target_properties(${name} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
        add_dependencies(benchmarks ${name} raystack)
    endforeach()
endif()

# A user's kernel, with nvcc's own arithmetic.
if(RAYSTACK_HAS_CUDA)
    set(disabled RAYSTACK_DISABLE)
    set(printf RAYSTACK_DISABLE WITH_PRINTF)
    set(tracked WITH_TRACKED)
    foreach(variant disabled probed tracked printf)
        add_executable(raystack_probe_cost_${variant} EXCLUDE_FROM_ALL probe_cost.cu)
        target_link_libraries(raystack_probe_cost_${variant} PRIVATE RayStack::probe)
        set_target_properties(raystack_probe_cost_${variant} PROPERTIES COMPILE_DEFINITIONS "${${variant}}"
            COMPILE_OPTIONS --Werror=all-warnings RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
        add_dependencies(benchmarks raystack_probe_cost_${variant})
    endforeach()
endif()
