raystack_test(inspector_test LIBRARIES raystack_inspector)
raystack_add_folders(inspector_test .)
raystack_compile_by_folder(inspector_test)
add_subdirectory(emulate)
add_subdirectory(programs)

string(REGEX MATCH "-fsanitize=[^ ]+" sanitizers "${CMAKE_CXX_FLAGS}") # the installed emulator needs the same
foreach(way Installed Fetched ProbeAlone)
    add_test(NAME Package.${way}
        COMMAND ${CMAKE_COMMAND} -Dway=${way} -Dsource=${PROJECT_SOURCE_DIR} -Dbuild=${PROJECT_BINARY_DIR}
                -Dgenerator=${CMAKE_GENERATOR} -Dcompiler=${CMAKE_CXX_COMPILER} -Dsanitizers=${sanitizers}
                -Dnvcc=${CMAKE_CUDA_COMPILER} -Deditor=${RAYSTACK_EDITOR}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/package_test.cmake)
endforeach()
