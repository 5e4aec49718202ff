raystack_test(import_test
    SOURCES fixture.cpp fbx_collada_test.cpp gltf_test.cpp obj_ply_stl_test.cpp open_scene_test.cpp
    LIBRARIES raystack_import raystack_format)
raystack_compile_by_folder(import_test)
