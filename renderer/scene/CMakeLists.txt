add_library(raystack_scene STATIC
    assets.cpp declaration.cpp hierarchy.cpp kernel_choice.cpp limits.cpp parameters.cpp region.cpp
    shapes.cpp transform.cpp validate.cpp)
target_link_libraries(raystack_scene PUBLIC raystack_kernel raystack_support glm::glm PRIVATE PkgConfig::xxhash)
raystack_compile_by_folder(raystack_scene)
set_property(SOURCE parameters.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON) # it brings in all the names of Invalidates
