# Users' programs in miniature, run by program_tests. They are built as a user would: C++17, and warnings on.
function(probed_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "" "")
    add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
    set_target_properties(${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin CXX_STANDARD 17 EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL}
        COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-O1;-Wall;-Wextra;-Wpedantic;-Wshadow;-Werror>")
    target_link_libraries(${name} PRIVATE RayStack::probe)
endfunction()

raystack_test(program_tests
    SOURCES probed.cpp frames_test.cpp host_test.cpp linkage_test.cpp slots_test.cpp tracked_test.cpp values_test.cpp
    LIBRARIES raystack_inspector)

probed_program(probed_host_only host_only.cpp)
add_dependencies(program_tests probed_host_only)
foreach(name frames slots tracked values)
    probed_program(probed_${name}_cpu ${name}.cu)
    raystack_emulate_sources(probed_${name}_cpu)
    add_dependencies(program_tests probed_${name}_cpu)
endforeach()

# Only a machine with a GPU can use these, and they are slow to compile.
add_custom_target(gpu_programs)
if(RAYSTACK_HAS_CUDA)
    foreach(name frames slots tracked values)
        probed_program(probed_${name}_cuda EXCLUDE_FROM_ALL ${name}.cu)
    endforeach()
    foreach(name linkage linkage_rdc)
        probed_program(probed_${name}_cuda EXCLUDE_FROM_ALL linkage.cu linkage_elsewhere.cu)
        target_link_libraries(probed_${name}_cuda PRIVATE CUDA::cuda_driver CUDA::nvrtc)
    endforeach()
    set_target_properties(probed_linkage_rdc_cuda PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
    foreach(name frames slots tracked values linkage linkage_rdc)
        # The warning that is let through is glm's own.
        target_compile_options(probed_${name}_cuda PRIVATE
            $<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings --diag-suppress=20012>)
        add_dependencies(gpu_programs probed_${name}_cuda)
    endforeach()
endif()

add_test(NAME Probe.DisabledLeavesTheSameMachineCode
    COMMAND ${CMAKE_COMMAND} -Dnvcc=${CMAKE_CUDA_COMPILER} -Dreadelf=${CMAKE_READELF} -Dwork=${CMAKE_CURRENT_BINARY_DIR}
            -Dinclude=${PROJECT_SOURCE_DIR}/inspector/include -P ${CMAKE_CURRENT_SOURCE_DIR}/vanishing_test.cmake)
set_tests_properties(Probe.DisabledLeavesTheSameMachineCode PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED")
raystack_compile_by_folder(program_tests)
