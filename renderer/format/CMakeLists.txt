add_library(raystack_format STATIC
    asset_paths.cpp carried_scene.cpp json_literal.cpp json_tree.cpp nearest_key.cpp png_text.cpp
    kernel_file.cpp kernel_sources.cpp packed_scene.cpp scene_file.cpp scene_reader.cpp scene_writer.cpp)
target_link_libraries(raystack_format
    PUBLIC raystack_scene raystack_inspector PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)

# See kernel_sources.h.
set(patterns
    renderer/integrators/*.cu renderer/include/raystack/*.h renderer/include/raystack/*/*.h renderer/jit/unit/*.h
    renderer/device/launch.h renderer/device/exposure.h renderer/device/film_pixel.h renderer/image/rect.h
    inspector/include/raystack/probe.h inspector/include/raystack/probe/*.h
    inspector/include/raystack/emulate/host_defines.h inspector/include/raystack/emulate/math_*.h
    inspector/include/raystack/emulate/vector_*.h)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB kernels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
list(TRANSFORM kernels PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE kernel_paths)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/kernel_sources.inc)
add_custom_command(OUTPUT ${embedded} DEPENDS ${kernel_paths} embed_sources.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${kernels}" -Droot=${PROJECT_SOURCE_DIR} -Doutput=${embedded}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_sources.cmake)
target_sources(raystack_format PRIVATE ${embedded})
target_include_directories(raystack_format PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
raystack_compile_by_folder(raystack_format)
