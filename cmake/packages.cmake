# For CPack: a Debian package of each component in install.cmake, and one tarball of them all.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME raystack)
set(CPACK_PACKAGE_CONTACT ${RAYSTACK_MAINTAINER})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME raystack-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
if(NOT RAYSTACK_EDITOR)
    string(APPEND CPACK_PACKAGE_FILE_NAME -headless)
endif()
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "CUDA ray tracer that explains its pixels")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS) # or CPack ignores the settings of a lone component
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_BASE_PACKAGE_NAME raystack)
set(CPACK_DEBIAN_BASE_PACKAGE_RECOMMENDS "g++, openssh-client") # for kernels, and for a worker on another machine
set(CPACK_DEBIAN_BASE_PACKAGE_SUGGESTS raystack-editor)
set(CPACK_DEBIAN_BASE_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/resources/package/triggers)
set(CPACK_DEBIAN_BASE_DESCRIPTION
"RayStack renders on CUDA or the CPU, and records the rays and values behind
any pixel, each with its source line. Its probe does the same for your own
CUDA programs. On x86-64 the processor needs AVX2 and FMA.

This package has the command line, headers, examples and manual, without Qt.")

# shlibdeps cannot see what Qt loads as it runs. Its SVG icons left the library's package after 6.4.
set(same_base "raystack (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_EDITOR_PACKAGE_NAME raystack-editor)
set(CPACK_DEBIAN_EDITOR_PACKAGE_DEPENDS
    "${same_base}, qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.7), fonts-dejavu-core")
set(CPACK_DEBIAN_EDITOR_PACKAGE_RECOMMENDS "hicolor-icon-theme, qt6-wayland, shared-mime-info")
set(CPACK_DEBIAN_EDITOR_DESCRIPTION
"This package has RayStack's editor: build a scene, click a pixel of its
render, and step through that pixel's rays and values beside the source.")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME raystack-mpi)
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "${same_base}, mpi-default-bin")
set(CPACK_DEBIAN_MPI_DESCRIPTION
"This package has the plug-in with which RayStack shares a job among the
processes of an MPI run. A desktop does not need it.")

include(CPack)
