# The probe is headers only, and needs nothing but C++17.
add_library(raystack_probe INTERFACE)
add_library(RayStack::probe ALIAS raystack_probe)
target_include_directories(raystack_probe INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(raystack_probe INTERFACE cxx_std_17 cuda_std_17)
set_target_properties(raystack_probe PROPERTIES EXPORT_NAME probe)
