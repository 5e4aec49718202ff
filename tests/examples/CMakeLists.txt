raystack_test(examples_test
    SOURCES example.cpp debug_release_test.cpp numbers_test.cpp ray_stack_test.cpp tracers_test.cpp
    LIBRARIES raystack_inspector)
string(REGEX MATCH "-fsanitize=[^ ]+" sanitizers "${CMAKE_CXX_FLAGS}") # the emulator needs the same
target_compile_definitions(examples_test PRIVATE
    RAYSTACK_PROGRAM="$<TARGET_FILE:raystack>" RAYSTACK_SANITIZERS="${sanitizers}")
add_dependencies(examples_test raystack raystack_emulate)
