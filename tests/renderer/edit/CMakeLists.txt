raystack_test(edit_test SOURCES delta_test.cpp nodes_test.cpp shown_scene_test.cpp LIBRARIES raystack_edit)
raystack_compile_by_folder(edit_test)
