raystack_test(cli_test
    SOURCES program.cpp bad_input_test.cpp commands_test.cpp diff_test.cpp
    LIBRARIES raystack_inspector raystack_protocol)
target_compile_definitions(cli_test PRIVATE RAYSTACK_PROGRAM="$<TARGET_FILE:raystack>")
add_dependencies(cli_test raystack)
