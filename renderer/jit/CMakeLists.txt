add_library(raystack_jit STATIC)
raystack_add_folders(raystack_jit .)
target_link_libraries(raystack_jit PUBLIC raystack_compile PRIVATE raystack_format ${CMAKE_DL_LIBS})
target_compile_definitions(raystack_jit PRIVATE RAYSTACK_CUDA_LIBRARIES="${CUDAToolkit_LIBRARY_DIR}")
# An integrator that is loaded records through the program's own probe::host_thread.
target_link_options(raystack_jit INTERFACE LINKER:--export-dynamic-symbol=_ZN8raystack5probe11host_threadE)
raystack_compile_by_folder(raystack_jit)
