add_library(raystack_import STATIC
    file_search.cpp mesh_parts.cpp model.cpp model_builder.cpp open_scene.cpp text.cpp
    gltf/accessor.cpp gltf/document.cpp gltf/gltf_model.cpp gltf/materials.cpp gltf/meshes.cpp
    assimp/assimp_model.cpp assimp/attachments.cpp assimp/materials.cpp assimp/meshes.cpp assimp/nodes.cpp
    assimp/collada_source.cpp assimp/fbx_source.cpp assimp/mtl.cpp assimp/obj_source.cpp
    assimp/ply_source.cpp assimp/stl_source.cpp)
# tinygltf must precede Assimp, which brings in Draco: that exports an older tinygltf with other class layouts.
target_link_libraries(raystack_import
    PUBLIC raystack_scene
    PRIVATE raystack_format raystack_image PkgConfig::tinygltf assimp::assimp TBB::tbb)
raystack_compile_by_folder(raystack_import)
