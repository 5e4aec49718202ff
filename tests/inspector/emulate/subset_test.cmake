# Builds subset.cu with the command that docs/emulation.md gives, taking the build folder as the prefix.
function(build)
    execute_process(RESULT_VARIABLE failed ERROR_VARIABLE errors COMMAND
        ${compiler} ${flags} ${ARGN} -std=c++17 -x c++ -DRAYSTACK_EMULATE -I${prefix}/include
        -I${prefix}/include/raystack/emulate -include cuda_runtime.h ${CMAKE_CURRENT_LIST_DIR}/subset.cu
        -L${prefix}/lib -lraystack_emulate -Wl,-rpath,${prefix}/lib -o subset)
    set(failed "${failed}" PARENT_SCOPE)
    set(errors "${errors}" PARENT_SCOPE)
endfunction()

function(expect_refusal parts)
    list(TRANSFORM parts PREPEND -DOUTSIDE_)
    build(${parts})
    foreach(reason IN LISTS ARGN)
        if(NOT failed OR NOT errors MATCHES "${reason}")
            message(FATAL_ERROR "${parts} should fail to build, because of ${reason}:\n${errors}")
        endif()
    endforeach()
endfunction()

separate_arguments(flags)
build(-Wall -Wextra -Werror)
execute_process(COMMAND ./subset OUTPUT_VARIABLE output)
if(failed OR NOT output STREQUAL "0.5\n")
    message(FATAL_ERROR "The subset should build and print 0.5:\n${errors}${output}")
endif()

expect_refusal("SHUFFLE;TEXTURE;RUNTIME;THRUST"
    "error: [^\n]*__shfl_down_sync" "error: [^\n]*tex2D" "error: [^\n]*cudaGraphLaunch" "Thrust is not emulated")
expect_refusal(DYNAMIC_SHARED "undefined [^\n]*dynamic_tile")
