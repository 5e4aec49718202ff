# Compiles vanishing.cu three ways, and compares the machine code. A cubin's code is its section .text.kernel.
if(NOT nvcc)
    message("SKIPPED: there is no nvcc")
    return()
endif()

function(machine_code result)
    set(cubin ${work}/${result}.cubin)
    execute_process(COMMAND ${nvcc} -std=c++17 -O3 -arch=sm_90 -cubin -I${include} ${ARGN}
        ${CMAKE_CURRENT_LIST_DIR}/vanishing.cu -o ${cubin} COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${readelf} --hex-dump=.text.kernel ${cubin}
        OUTPUT_VARIABLE code ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
    string(LENGTH "${code}" length)
    if(length LESS 1000)
        message(FATAL_ERROR "No machine code was found in ${cubin}")
    endif()
    set(${result} "${code}" PARENT_SCOPE)
endfunction()

machine_code(plain -DWITHOUT_PROBE)
machine_code(disabled -DRAYSTACK_DISABLE)
machine_code(probed)
if(NOT plain STREQUAL disabled)
    message(FATAL_ERROR "RAYSTACK_DISABLE left code behind; compare the cubins in ${work}")
elseif(plain STREQUAL probed)
    message(FATAL_ERROR "The probe added no code, so this comparison shows nothing")
endif()
