raystack_test(raystack_render_tests
    SOURCES on_device.cpp capture_test.cpp find_test.cpp kernel_test.cpp light_transport_test.cpp planted_test.cpp
        region_test.cpp resume_test.cpp same_bits_test.cpp
        sight_test.cpp soft_lamps_test.cpp surfaces_test.cpp two_devices_test.cpp view_test.cpp
    LIBRARIES raystack_stage raystack_format raystack_import raystack_image raystack_render raystack_devices)
if(RAYSTACK_HAS_CUDA)
    target_sources(raystack_render_tests PRIVATE cards_test.cpp device_math.cu device_math_test.cpp planted_screen.cu)
    target_link_libraries(raystack_render_tests PRIVATE CUDA::cudart_static)
    set_property(SOURCE planted_test.cpp PROPERTY COMPILE_DEFINITIONS RAYSTACK_HAS_CUDA)
endif()
raystack_compile_by_folder(raystack_render_tests)
