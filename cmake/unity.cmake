# Qt's, JSON's and GoogleTest's headers take seconds to parse, for the compiler and again for clang-tidy, and there
# are many small files. So most folders are compiled as one unit, and a folder's private names must differ.
option(RAYSTACK_UNITY "Compile most folders as one unit each" ON)

# Comes after the last source is added to the target.
function(raystack_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${RAYSTACK_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${name})
    endforeach()
endfunction()

# Gives the target every .cpp file in these folders.
function(raystack_add_folders target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
endfunction()
