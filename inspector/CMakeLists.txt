# The probe is headers only, and needs nothing but C++17.
add_library(raystack_probe INTERFACE)
add_library(RayStack::probe ALIAS raystack_probe)
target_include_directories(raystack_probe INTERFACE include)

add_library(raystack_support STATIC support/error.cpp support/file.cpp)
target_include_directories(raystack_support PUBLIC .)
target_link_libraries(raystack_support PUBLIC fmt::fmt)
