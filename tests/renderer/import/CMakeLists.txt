raystack_test(import_test
    SOURCES fixture.cpp degenerate_test.cpp fbx_collada_test.cpp gltf_test.cpp limits_test.cpp model_set_test.cpp
        obj_ply_stl_test.cpp open_scene_test.cpp saved_forms_test.cpp
    LIBRARIES raystack_import raystack_format raystack_render raystack_devices)
target_compile_definitions(import_test PRIVATE ASSIMP_RELEASE="${assimp_VERSION}")
raystack_compile_by_folder(import_test)
