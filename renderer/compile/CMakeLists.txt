add_library(raystack_compile STATIC
    asset_cache.cpp camera.cpp extent.cpp light_list.cpp materials.cpp resident_scene.cpp sky.cpp texels.cpp)
target_link_libraries(raystack_compile PUBLIC raystack_bvh raystack_scene PRIVATE TBB::tbb)
raystack_compile_by_folder(raystack_compile)
