add_executable(raystack main.cpp)
raystack_add_folders(raystack commands probe shell)
target_include_directories(raystack PRIVATE .)
target_link_libraries(raystack PRIVATE
    raystack_format raystack_image raystack_import raystack_options raystack_render
    raystack_cluster raystack_remote raystack_worker raystack_devices TBB::tbb ${CMAKE_DL_LIBS})
add_dependencies(raystack raystack_emulate) # `raystack probe` links users' programs with it
if(TARGET raystack_mpi)
    add_dependencies(raystack raystack_mpi)
endif()
raystack_compile_by_folder(raystack)
