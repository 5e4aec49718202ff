add_library(raystack_format STATIC
    asset_paths.cpp carried_scene.cpp json_literal.cpp json_tree.cpp nearest_key.cpp png_text.cpp
    scene_file.cpp scene_reader.cpp scene_writer.cpp)
target_link_libraries(raystack_format PUBLIC raystack_scene PRIVATE nlohmann_json::nlohmann_json PkgConfig::png)
