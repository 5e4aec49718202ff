add_library(raystack_support STATIC
    support/cache.cpp support/compilers.cpp support/compression.cpp support/error.cpp support/file.cpp support/process.cpp
    support/version.cpp)
target_include_directories(raystack_support PUBLIC .)
target_link_libraries(raystack_support PUBLIC fmt::fmt PRIVATE PkgConfig::zstd)
set_property(SOURCE support/version.cpp PROPERTY COMPILE_DEFINITIONS RAYSTACK_VERSION="${PROJECT_VERSION}")

add_library(raystack_inspector STATIC)
raystack_add_folders(raystack_inspector analysis capture find report)
target_link_libraries(raystack_inspector PUBLIC raystack_probe raystack_support nlohmann_json::nlohmann_json PRIVATE Boost::headers glm::glm)
raystack_compile_by_folder(raystack_inspector)
