# The licences, notices, compressed pages and shell completion that go with the programs, as Debian expects them.
set(RAYSTACK_MAINTAINER "The RayStack project <maintainers@raystack.invalid>"
    CACHE STRING "Whom the packages name as their maintainer")
set(documents ${PROJECT_BINARY_DIR}/documents)
file(MAKE_DIRECTORY ${documents})

function(raystack_install_compressed file destination)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    execute_process(COMMAND gzip -9nc ${file} OUTPUT_FILE ${documents}/${name}.gz COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${documents}/${name}.gz DESTINATION ${destination})
endfunction()

# raystack_install_completion(SHELL FOLDER NAME...): a shell looks for a file that is named for the command.
function(raystack_install_completion shell destination)
    set(script ${documents}/completion.${shell})
    install(CODE "execute_process(COMMAND [[$<TARGET_FILE:raystack>]] completion ${shell}
                                  OUTPUT_FILE [[${script}]] COMMAND_ERROR_IS_FATAL ANY)")
    foreach(name IN LISTS ARGN)
        install(FILES ${script} DESTINATION ${destination} RENAME ${name})
    endforeach()
endfunction()

# raystack_install_documents(PACKAGE [FILE...]): the files open its statement of copyright.
function(raystack_install_documents package)
    set(parts ${ARGN} LICENSE resources/package/notices)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
    set(copyright "")
    foreach(part IN LISTS parts)
        file(READ ${part} text)
        string(APPEND copyright "${text}\n")
    endforeach()
    file(WRITE ${documents}/${package}/copyright "${copyright}")
    install(FILES ${documents}/${package}/copyright DESTINATION share/doc/${package})
    raystack_install_compressed(${documents}/changelog share/doc/${package})
endfunction()

# Those of the very versions that were compiled in. resources/package/notices lists them.
function(raystack_install_notices)
    foreach(library libcli11 libfmt libglm libtbb libtinygltf nlohmann-json3)
        file(REAL_PATH /usr/share/doc/${library}-dev/copyright notice)
        install(FILES ${notice} DESTINATION share/doc/raystack/third-party RENAME ${library} OPTIONAL)
    endforeach()
endfunction()

string(TIMESTAMP date "%a, %d %b %Y 00:00:00 +0000" UTC)
configure_file(resources/package/changelog.in ${documents}/changelog @ONLY)
