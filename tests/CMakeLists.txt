steps_require(doctest APT doctest-dev BREW doctest VCPKG doctest)
include("${doctest_DIR}/doctest.cmake")

# The tests spend their time in the code under test, so a quick build is worth more than quick code.
add_compile_options($<$<CONFIG:Release>:-O0>)

# doctest names its cases with __COUNTER__, which Clang 22 reports as an extension.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    add_compile_options(-Wno-c2y-extensions)
endif()

add_library(steps_test_support STATIC
    support/files.cpp support/main.cpp support/mock.cpp support/oclgrind.cpp support/run.cpp)
target_include_directories(steps_test_support PUBLIC .)
target_link_libraries(steps_test_support PUBLIC steps::common doctest::doctest)
set_property(SOURCE support/files.cpp PROPERTY COMPILE_DEFINITIONS
    STEPS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" STEPS_BUILD_DIR="${PROJECT_BINARY_DIR}")

# The cases that every chapter must pass; see support/contract.hpp.
add_library(steps_test_contract OBJECT support/contract.cpp support/driver_contract.cpp)
target_link_libraries(steps_test_contract PUBLIC steps_test_support)
set_target_properties(steps_test_contract PROPERTIES UNITY_BUILD OFF) # Both files define `chapter`.

# steps_add_test(<name> SOURCES <file>... [LINKS <library>...] [RUNS <program target>...])
# Builds <name>_test. CTest runs each of its cases in a process of its own, as "<name>:<case>".
function(steps_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS;RUNS")
    add_executable(${name}_test ${arg_SOURCES})
    target_link_libraries(${name}_test PRIVATE steps_test_support ${arg_LINKS})
    set_target_properties(${name}_test PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    list(LENGTH arg_SOURCES count)
    if(count GREATER 2 AND NOT DEFINED CMAKE_UNITY_BUILD) # As one file they compile much sooner.
        set_target_properties(${name}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
    if(arg_RUNS)
        add_dependencies(${name}_test ${arg_RUNS})
    endif()
    doctest_discover_tests(${name}_test TEST_PREFIX "${name}:"
        PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

file(GLOB chapter_tests CONFIGURE_DEPENDS "chapters/*_test.cpp")
foreach(source IN LISTS chapter_tests)
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "_test$" "" chapter "${stem}")
    get_target_property(libraries ${chapter} LINK_LIBRARIES)
    steps_add_test(${chapter} SOURCES "${source}" LINKS ${libraries} steps_test_contract
        RUNS ${chapter} 01_device_query)
endforeach()

# Every other folder with a CMakeLists.txt adds its own tests.
file(GLOB test_lists CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(test_list IN LISTS test_lists)
    cmake_path(GET test_list PARENT_PATH test_dir)
    add_subdirectory("${test_dir}")
endforeach()
