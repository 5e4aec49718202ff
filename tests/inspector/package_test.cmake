# Builds and runs consumer/ with RayStack taken in one `way`, with the programs' dependencies out of sight.
set(work ${build}/tests/package/${way})
file(REMOVE_RECURSE ${work})

function(run)
    execute_process(COMMAND ${ARGV} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY ECHO_OUTPUT_VARIABLE)
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(configure from to)
    set(hidden assimp CLI11 CUDAToolkit fmt glm GTest nlohmann_json PkgConfig Qt6 TBB)
    list(TRANSFORM hidden REPLACE ".+" "-DCMAKE_DISABLE_FIND_PACKAGE_\\0=ON")
    run(${CMAKE_COMMAND} -E env --unset=CMAKE_BUILD_TYPE ${CMAKE_COMMAND} -S ${from} -B ${to} -G ${generator}
        --no-warn-unused-cli -DCMAKE_CXX_COMPILER=${compiler} ${hidden} ${ARGN})
endfunction()

function(configure_consumer)
    configure(${CMAKE_CURRENT_LIST_DIR}/consumer ${work}/consumer ${ARGV})
    file(READ ${work}/consumer/compile_commands.json commands)
    if(commands MATCHES "-march|-Werror|-ffp-contract|\\+\\+20|NDEBUG")
        message(FATAL_ERROR "RayStack's ${CMAKE_MATCH_0} has reached the project that uses it")
    endif()
    run(${CMAKE_COMMAND} --build ${work}/consumer)
    if(EXISTS ${work}/consumer/_deps/raystack-build/lib/libraystack_emulate.so)
        message(FATAL_ERROR "The emulator was built although nothing uses it")
    endif()
endfunction()

function(expect_output program expected)
    run(${CMAKE_COMMAND} --build ${work}/consumer --target ${program} --parallel 2)
    run(${work}/consumer/${program})
    if(NOT output STREQUAL "${expected}\n")
        message(FATAL_ERROR "${program} printed '${output}', and should print ${expected}")
    endif()
endfunction()

# The programs use the installation's own scenes and examples, and it has its licences and desktop files.
function(check_installed_data prefix)
    set(scenes ${prefix}/share/raystack/scenes)
    run(${prefix}/bin/raystack trace ${scenes}/hall.rscene --device cpu --size 8x8 --spp 1 --pixel 4,4 --json
        -o ${work}/hall.rcapture)
    string(JSON verified GET "${output}" verified)
    string(JSON warnings LENGTH "${output}" warnings)
    if(NOT verified OR warnings)
        message(FATAL_ERROR "The installed scene was not captured whole")
    endif()
    set(files share/doc/raystack/copyright share/doc/raystack/docs/install.md share/raystack/scenes/examples/solver.cu
        share/bash-completion/completions/raystack share/zsh/vendor-completions/_raystack)
    if(editor)
        list(APPEND files share/doc/raystack-editor/LICENSE share/icons/hicolor/scalable/apps/raystack.svg)
        run(desktop-file-validate ${prefix}/share/applications/raystack-editor.desktop)
        # Only the installation's copy has this size.
        file(WRITE ${scenes}/hall.rscene [[{"format": "raystack-scene", "version": 1,
            "settings": {"width": 14, "height": 6, "spp": 1}}]])
        run(${prefix}/bin/raystack-editor --device cpu --screenshot ${work}/window.png --json)
        if(NOT output MATCHES [=["pixel":\[7,3\],"verified":true]=])
            message(FATAL_ERROR "The installed editor did not open the installed scene")
        endif()
    endif()
    foreach(file IN LISTS files)
        if(NOT EXISTS ${prefix}/${file})
            message(FATAL_ERROR "${file} is not installed")
        endif()
    endforeach()
endfunction()

if(way STREQUAL "Installed")
    # Moved afterwards, since nothing may depend on where it was put.
    run(${CMAKE_COMMAND} --install ${build} --prefix ${work}/first)
    file(RENAME ${work}/first ${work}/prefix)
    run(${work}/prefix/bin/raystack --version)
    check_installed_data(${work}/prefix)
    file(COPY ${source}/renderer/integrators/ambient_occlusion.cu DESTINATION ${work})
    file(WRITE ${work}/triangle.obj "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n")
    run(${CMAKE_COMMAND} -E env RAYSTACK_CACHE=${work}/cache ${work}/prefix/bin/raystack trace ${work}/triangle.obj
        --integrator ${work}/ambient_occlusion.cu --device cpu --size 9x9 --spp 1 --pixel 4,4 --json)
    string(JSON open GET "${output}" value 0)
    string(JSON kind GET "${output}" samples 0 rays 1 kind)
    if(NOT open EQUAL 1 OR NOT kind STREQUAL "shadow" OR NOT EXISTS ${work}/prefix/include/raystack/kernel.h)
        message(FATAL_ERROR "The installed program did not run a kernel")
    endif()
    configure_consumer(-DCMAKE_PREFIX_PATH=${work}/prefix -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON
        "-DCMAKE_CXX_FLAGS=${sanitizers}")
elseif(way STREQUAL "Fetched")
    configure_consumer(-DRAYSTACK_SOURCE=${source} -DNVCC=${nvcc})
elseif(way STREQUAL "ProbeAlone")
    configure(${source} ${work}/probe -DRAYSTACK_PROGRAMS=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON)
    run(${CMAKE_COMMAND} --install ${work}/probe --prefix ${work}/prefix)
    configure_consumer(-DCMAKE_PREFIX_PATH=${work}/prefix)
endif()

expect_output(on_host 4194304) # 4 * 2^20
if(NOT way STREQUAL "ProbeAlone")
    expect_output(emulated 328350) # 99 * 100 * 199 / 6
endif()
