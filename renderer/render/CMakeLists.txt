add_library(raystack_render STATIC pace.cpp render.cpp replay.cpp scan.cpp schedule.cpp survey.cpp)
target_link_libraries(raystack_render PUBLIC raystack_compile raystack_inspector)
set_property(SOURCE replay.cpp PROPERTY COMPILE_DEFINITIONS RAYSTACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
