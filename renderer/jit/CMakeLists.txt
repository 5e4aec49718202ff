add_library(raystack_jit STATIC)
raystack_add_folders(raystack_jit .)
target_link_libraries(raystack_jit PUBLIC raystack_compile PRIVATE raystack_format ${CMAKE_DL_LIBS})
raystack_compile_by_folder(raystack_jit)
