# The folders' names are fixed, because `raystack` finds ../include and ../lib from where it is.
include(CMakePackageConfigHelpers)
set(package_folder lib/cmake/RayStack)

install(TARGETS raystack_probe EXPORT RayStackTargets)
install(DIRECTORY inspector/include/raystack DESTINATION include)
if(TARGET raystack_emulate)
    install(TARGETS raystack_emulate EXPORT RayStackTargets LIBRARY DESTINATION lib)
    install(FILES cmake/emulate_sources.cmake DESTINATION ${package_folder})
endif()
if(TARGET raystack)
    install(TARGETS raystack RUNTIME DESTINATION bin)
    install(DIRECTORY renderer/include/raystack DESTINATION include) # for editors; the program has its own copy
    install(DIRECTORY scenes DESTINATION share/raystack PATTERN .* EXCLUDE)
endif()
if(TARGET raystack-editor)
    install(TARGETS raystack-editor RUNTIME DESTINATION bin)
endif()

install(EXPORT RayStackTargets NAMESPACE RayStack:: DESTINATION ${package_folder})
write_basic_package_version_file(RayStackConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/RayStackConfig.cmake ${PROJECT_BINARY_DIR}/RayStackConfigVersion.cmake
    DESTINATION ${package_folder})
