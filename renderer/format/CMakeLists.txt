add_library(raystack_format STATIC
    asset_paths.cpp carried_scene.cpp json_literal.cpp json_tree.cpp nearest_key.cpp png_text.cpp
    kernel_sources.cpp packed_scene.cpp scene_file.cpp scene_reader.cpp scene_writer.cpp)
target_link_libraries(raystack_format
    PUBLIC raystack_scene raystack_inspector PRIVATE nlohmann_json::nlohmann_json PkgConfig::png)

# The kernels' text goes into the programs, so that an installed copy can show it.
file(GLOB kernels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/renderer/integrators/* ${PROJECT_SOURCE_DIR}/renderer/include/raystack/kernel/*.h)
list(TRANSFORM kernels PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE kernel_paths)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/kernel_sources.inc)
add_custom_command(OUTPUT ${embedded} DEPENDS ${kernel_paths} embed_sources.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${kernels}" -Droot=${PROJECT_SOURCE_DIR} -Doutput=${embedded}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_sources.cmake)
target_sources(raystack_format PRIVATE ${embedded})
target_include_directories(raystack_format PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
raystack_compile_by_folder(raystack_format)
