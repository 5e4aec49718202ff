# The folders' names are fixed, because the programs find ../include, ../lib and ../share from where they are.
# Each component becomes a Debian package: see packages.cmake.
include(CMakePackageConfigHelpers)
set(package_folder lib/cmake/RayStack)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME base)
install(TARGETS raystack_probe EXPORT RayStackTargets)
install(DIRECTORY inspector/include/raystack DESTINATION include)
if(TARGET raystack_emulate)
    install(TARGETS raystack_emulate EXPORT RayStackTargets LIBRARY DESTINATION lib)
    install(FILES cmake/emulate_sources.cmake DESTINATION ${package_folder})
endif()
install(EXPORT RayStackTargets NAMESPACE RayStack:: DESTINATION ${package_folder})
write_basic_package_version_file(RayStackConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/RayStackConfig.cmake ${PROJECT_BINARY_DIR}/RayStackConfigVersion.cmake
    DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION share/doc/raystack)
if(NOT RAYSTACK_PROGRAMS)
    return()
endif()

include(cmake/package_documents.cmake)
install(TARGETS raystack RUNTIME DESTINATION bin)
install(DIRECTORY renderer/include/raystack DESTINATION include) # for editors; the program has its own copy
install(DIRECTORY scenes DESTINATION share/raystack PATTERN .* EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/raystack)
install(FILES README.md DESTINATION share/doc/raystack)
raystack_install_compressed(resources/man/raystack.1 share/man/man1)
raystack_install_documents(raystack)
raystack_install_notices()
install(FILES resources/package/raystack.overrides DESTINATION share/lintian/overrides RENAME raystack)

if(TARGET raystack-editor)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME editor)
    install(TARGETS raystack-editor RUNTIME DESTINATION bin)
    install(FILES resources/desktop/raystack-editor.desktop DESTINATION share/applications)
    install(FILES resources/desktop/raystack-editor.xml DESTINATION share/mime/packages)
    install(FILES resources/icons/raystack.svg DESTINATION share/icons/hicolor/scalable/apps)
    install(FILES gui/LICENSE DESTINATION share/doc/raystack-editor)
    raystack_install_compressed(resources/man/raystack-editor.1 share/man/man1)
    raystack_install_documents(raystack-editor resources/package/editor-terms)
endif()

if(TARGET raystack_mpi)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME mpi)
    install(TARGETS raystack_mpi LIBRARY DESTINATION lib)
    raystack_install_documents(raystack-mpi)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/packages.cmake)
endif()
