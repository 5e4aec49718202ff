add_library(raystack_render STATIC)
raystack_add_folders(raystack_render .)
target_link_libraries(raystack_render PUBLIC raystack_compile raystack_inspector)
set_property(SOURCE replay.cpp PROPERTY COMPILE_DEFINITIONS RAYSTACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
