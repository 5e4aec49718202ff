raystack_test(kernel_test
    SOURCES chi_square.cpp bsdf_test.cpp lights_test.cpp sampling_test.cpp texture_test.cpp traversal_test.cpp
    LIBRARIES raystack_stage raystack_compile)
raystack_compile_by_folder(kernel_test)
