raystack_test(cli_test LIBRARIES raystack_inspector raystack_protocol)
raystack_add_folders(cli_test .)
target_compile_definitions(cli_test PRIVATE RAYSTACK_PROGRAM="$<TARGET_FILE:raystack>"
    RAYSTACK_COMPILER="${CMAKE_CXX_COMPILER} ${CMAKE_CXX_FLAGS}")
add_dependencies(cli_test raystack)

# A user's program in two versions, built here so that few tests wait for a compiler.
foreach(variant 0 1)
    add_executable(cli_subject_${variant} fixtures/subject.cu)
    raystack_emulate_sources(cli_subject_${variant})
    set_target_properties(cli_subject_${variant} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(cli_subject_${variant} PRIVATE VARIANT=${variant})
    target_compile_options(cli_subject_${variant} PRIVATE -O0)
    target_compile_definitions(cli_test PRIVATE RAYSTACK_SUBJECT_${variant}="$<TARGET_FILE:cli_subject_${variant}>")
    add_dependencies(cli_test cli_subject_${variant})
endforeach()
raystack_compile_by_folder(cli_test)
