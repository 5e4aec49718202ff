raystack_test(scene_test SOURCES geometry_test.cpp parameters_test.cpp transform_test.cpp LIBRARIES raystack_scene)
