raystack_test(image_test
    SOURCES image_file_test.cpp tone_map_test.cpp
    LIBRARIES raystack_image PkgConfig::openexr PkgConfig::stb)
raystack_compile_by_folder(image_test)
