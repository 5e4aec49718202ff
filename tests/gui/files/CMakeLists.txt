target_sources(gui_test PRIVATE
    assets_test.cpp desk.cpp import_test.cpp opening_test.cpp recovery_test.cpp reload_test.cpp saving_test.cpp)
target_link_libraries(gui_test PRIVATE raystack_image)

add_executable(unsaved_editor unsaved_editor.cpp)
set_target_properties(unsaved_editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(unsaved_editor PRIVATE raystack_widgets)
add_dependencies(gui_test unsaved_editor)
