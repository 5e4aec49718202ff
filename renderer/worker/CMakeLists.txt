# The program links the devices, after this library.
add_library(raystack_worker STATIC compare_job.cpp connection.cpp inquiry_channel.cpp render_channel.cpp server.cpp view_channel.cpp)
target_link_libraries(raystack_worker
    PUBLIC raystack_protocol raystack_render PRIVATE raystack_import Threads::Threads)
raystack_compile_by_folder(raystack_worker)
