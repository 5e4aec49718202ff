add_library(raystack_compile STATIC
    asset_cache.cpp camera.cpp extent.cpp instances.cpp light_list.cpp light_tree.cpp materials.cpp resident_scene.cpp sky.cpp texels.cpp
    trees.cpp)
target_link_libraries(raystack_compile PUBLIC raystack_bvh raystack_scene PRIVATE TBB::tbb)
raystack_compile_by_folder(raystack_compile)
