# The program links the devices, after this library.
add_library(raystack_worker STATIC)
raystack_add_folders(raystack_worker .)
target_link_libraries(raystack_worker
    PUBLIC raystack_protocol raystack_render PRIVATE raystack_import Threads::Threads)
raystack_compile_by_folder(raystack_worker)
