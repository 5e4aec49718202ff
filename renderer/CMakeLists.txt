# The headers that kernels are written against: C++17, for nvcc, NVRTC and the host compiler alike.
add_library(raystack_kernel INTERFACE)
target_include_directories(raystack_kernel INTERFACE include .)
target_link_libraries(raystack_kernel INTERFACE raystack_probe)

add_subdirectory(scene)
add_subdirectory(format)
add_subdirectory(image)
add_subdirectory(import)
add_subdirectory(protocol)
add_subdirectory(bvh)
add_subdirectory(compile)
add_subdirectory(device)
add_subdirectory(render)
