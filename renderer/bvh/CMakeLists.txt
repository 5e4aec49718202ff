add_library(raystack_bvh STATIC builder.cpp wide.cpp)
target_link_libraries(raystack_bvh PUBLIC raystack_kernel PRIVATE TBB::tbb)
raystack_compile_by_folder(raystack_bvh)
