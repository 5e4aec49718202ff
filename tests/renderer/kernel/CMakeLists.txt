raystack_test(kernel_test
    SOURCES chi_square.cpp bsdf_test.cpp lights_test.cpp sampling_test.cpp texture_test.cpp traversal_test.cpp
    LIBRARIES raystack_stage raystack_compile)

raystack_test(nvrtc_test SOURCES nvrtc_test.cpp)
if(RAYSTACK_HAS_CUDA)
    target_link_libraries(nvrtc_test PRIVATE CUDA::nvrtc)
    target_compile_definitions(nvrtc_test PRIVATE RAYSTACK_HAS_NVRTC)
endif()
