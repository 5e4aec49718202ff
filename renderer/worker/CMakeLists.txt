add_library(raystack_worker STATIC connection.cpp server.cpp)
target_link_libraries(raystack_worker
    PUBLIC raystack_devices raystack_protocol PRIVATE raystack_import raystack_render Threads::Threads)
