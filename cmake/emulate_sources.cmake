# raystack_emulate_sources(TARGET): builds the target's .cu files as C++, against RayStack::emulate.
#
# Each is included by a generated .cpp file. Setting its language would also set it for any other target in the
# folder, such as one that builds the same file with nvcc.
function(raystack_emulate_sources target)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(binary_folder ${target} BINARY_DIR)
    get_target_property(sources ${target} SOURCES)
    set(compiled)
    foreach(source IN LISTS sources)
        if(source MATCHES "\\.cu$")
            get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${folder}")
            get_filename_component(name "${source}" NAME)
            list(LENGTH compiled place) # keeps apart files of the same name
            set(source "${binary_folder}/${target}_emulated/${place}_${name}.cpp")
            file(CONFIGURE OUTPUT "${source}" CONTENT "#include \"@path@\"\n" @ONLY)
        endif()
        list(APPEND compiled "${source}")
    endforeach()
    set_property(TARGET ${target} PROPERTY SOURCES ${compiled})
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES RayStack::emulate)
endfunction()
