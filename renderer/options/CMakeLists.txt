add_library(raystack_options STATIC apply_options.cpp declare_options.cpp flag_values.cpp)
target_link_libraries(raystack_options
    PUBLIC raystack_scene raystack_inspector CLI11::CLI11 PRIVATE raystack_compile raystack_format raystack_image)

if(-march=x86-64-v3 IN_LIST host_arithmetic)
    add_library(raystack_processor_check OBJECT processor_check.cpp)
    target_compile_options(raystack_processor_check PRIVATE -march=x86-64 -fno-sanitize=all)
    target_link_libraries(raystack_options INTERFACE $<TARGET_OBJECTS:raystack_processor_check>)
    add_dependencies(raystack_options raystack_processor_check)
endif()
raystack_compile_by_folder(raystack_options)
