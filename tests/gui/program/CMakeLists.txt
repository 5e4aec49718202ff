raystack_add_folders(gui_test .)

add_executable(gui_subject subject.cu)
raystack_emulate_sources(gui_subject)
set_target_properties(gui_subject PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(gui_subject PRIVATE -O0 -Wno-conversion)
target_compile_definitions(gui_test PRIVATE RAYSTACK_GUI_SUBJECT="$<TARGET_FILE:gui_subject>"
    RAYSTACK_COMPILER="${CMAKE_CXX_COMPILER} ${CMAKE_CXX_FLAGS}")
add_dependencies(gui_test gui_subject)
