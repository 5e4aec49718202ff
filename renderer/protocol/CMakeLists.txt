add_library(raystack_protocol STATIC failure.cpp framing.cpp packing.cpp scene_patch.cpp scene_transfer.cpp squeeze.cpp)
target_link_libraries(raystack_protocol
    PUBLIC raystack_inspector raystack_scene PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash)
raystack_compile_by_folder(raystack_protocol)
