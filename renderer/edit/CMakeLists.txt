add_library(raystack_edit STATIC
    additions.cpp assets.cpp delta.cpp fragment.cpp items.cpp nodes.cpp scene_index.cpp shown_scene.cpp)
target_sources(raystack_edit PRIVATE material_edits.cpp parameter_edits.cpp presets.cpp)
target_sources(raystack_edit PRIVATE asset_library.cpp import.cpp relink.cpp)
target_link_libraries(raystack_edit PUBLIC raystack_scene raystack_compile)
raystack_compile_by_folder(raystack_edit)
