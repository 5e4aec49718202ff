raystack_test(emulate_test SOURCES launch_test.cpp maths_test.cpp runtime_test.cpp
    LIBRARIES RayStack::emulate glm::glm)

add_test(NAME Emulation.WhatIsOutsideTheSubsetDoesNotBuild
    COMMAND ${CMAKE_COMMAND} -Dcompiler=${CMAKE_CXX_COMPILER} "-Dflags=${CMAKE_CXX_FLAGS}"
            -Dprefix=${PROJECT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/subset_test.cmake)
raystack_compile_by_folder(emulate_test)
