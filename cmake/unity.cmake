# Qt's headers take several seconds to parse, for the compiler and again for clang-tidy, and the editor has many
# small files. So each folder's files are compiled as one, and their private names must differ.
option(RAYSTACK_UNITY "Compile each folder of the editor as one unit" ON)

# Comes after the last source is added to the target.
function(raystack_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${RAYSTACK_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${name})
    endforeach()
endfunction()
