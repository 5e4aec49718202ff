# A function, because the benchmarks build the devices a second time with the probe compiled away.
function(raystack_add_devices name)
    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    add_library(${name} STATIC ${ARGN} ${here}/cpu_device.cpp ${here}/cpu_dormant.cpp ${here}/cpu_module.cpp
        ${here}/device.cpp)
    set_property(SOURCE ${here}/cpu_device.cpp ${here}/cpu_dormant.cpp PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
    set_property(SOURCE ${here}/device.cpp PROPERTY COMPILE_DEFINITIONS RAYSTACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PUBLIC raystack_jit raystack_inspector PRIVATE TBB::tbb)
    # An integrator that is loaded records through the program's own probe::host_thread.
    target_link_options(${name} INTERFACE LINKER:--export-dynamic-symbol=_ZN8raystack5probe11host_threadE)
    if(RAYSTACK_HAS_CUDA)
        target_sources(${name} PRIVATE ${here}/cuda_device.cpp ${here}/cuda_module.cpp
            ${here}/cuda_dormant.cu ${here}/cuda_kernels.cu ${here}/cuda_screen.cu)
        target_link_libraries(${name} PRIVATE CUDA::cudart_static)
    else()
        target_sources(${name} PRIVATE ${here}/cuda_absent.cpp)
    endif()
endfunction()

raystack_add_devices(raystack_devices)
