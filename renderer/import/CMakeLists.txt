add_library(raystack_import STATIC)
raystack_add_folders(raystack_import . assimp gltf)
# tinygltf must precede Draco, which exports an older tinygltf with other class layouts.
target_link_libraries(raystack_import
    PUBLIC raystack_scene
    PRIVATE raystack_compile raystack_format raystack_image PkgConfig::tinygltf PkgConfig::draco assimp::assimp
        PkgConfig::pugixml nlohmann_json::nlohmann_json TBB::tbb)
raystack_compile_by_folder(raystack_import)
