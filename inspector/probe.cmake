# The probe is headers only, and needs nothing but C++17.
add_library(raystack_probe INTERFACE)
add_library(RayStack::probe ALIAS raystack_probe)
target_include_directories(raystack_probe INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}/include> $<INSTALL_INTERFACE:include>)
# CMake refuses a feature of a language that only some other folder has enabled.
target_compile_features(raystack_probe INTERFACE
    $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_17> $<$<BOOL:$<CUDA_COMPILER_ID>>:cuda_std_17>)
set_target_properties(raystack_probe PROPERTIES EXPORT_NAME probe)
