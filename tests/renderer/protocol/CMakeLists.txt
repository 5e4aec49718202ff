raystack_test(protocol_test SOURCES framing_test.cpp scene_transfer_test.cpp
    LIBRARIES raystack_format raystack_protocol)
raystack_compile_by_folder(protocol_test)
