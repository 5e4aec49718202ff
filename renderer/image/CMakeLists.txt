# Apart from the codecs, so that a frame can be shown without linking them.
add_library(raystack_display STATIC tone_map.cpp)
target_link_libraries(raystack_display PUBLIC raystack_kernel PRIVATE TBB::tbb)

add_library(raystack_image STATIC
    exr.cpp image_file.cpp pfm.cpp ppm.cpp raster_file.cpp texels.cpp texture_file.cpp)
target_link_libraries(raystack_image
    PUBLIC raystack_display raystack_support
    PRIVATE PkgConfig::openexr PkgConfig::stb)
raystack_compile_by_folder(raystack_image)
