find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(raystack_test_support STATIC support/places.cpp)
target_include_directories(raystack_test_support PUBLIC .)
target_compile_definitions(raystack_test_support PRIVATE RAYSTACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(raystack_test_support PUBLIC raystack_support GTest::gmock rapidcheck)

# raystack_test(NAME SOURCES file... LIBRARIES target... [OWN_MAIN])
function(raystack_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "OWN_MAIN" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>) # assertions are slow to optimise
    target_link_libraries(${name} PRIVATE raystack_test_support ${arg_LIBRARIES})
    if(NOT arg_OWN_MAIN)
        target_link_libraries(${name} PRIVATE GTest::gtest_main)
    endif()
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
        PROPERTIES TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1"
        ENVIRONMENT_MODIFICATION "RAYSTACK_CACHE=set:${PROJECT_BINARY_DIR}/tests/cache")
endfunction()

add_subdirectory(inspector)
add_subdirectory(renderer)
add_subdirectory(cli)
add_subdirectory(examples)
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
if(RAYSTACK_EDITOR)
    add_subdirectory(gui)
    add_subdirectory(pictures)
endif()
