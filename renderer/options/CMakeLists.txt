add_library(raystack_options STATIC apply_options.cpp declare_options.cpp flag_values.cpp)
target_link_libraries(raystack_options
    PUBLIC raystack_scene raystack_inspector CLI11::CLI11 PRIVATE raystack_compile raystack_format raystack_image)
