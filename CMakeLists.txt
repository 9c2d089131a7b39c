cmake_minimum_required(VERSION 3.21)
project(OpenCLSteps VERSION 1.1.0 LANGUAGES CXX DESCRIPTION "A C++20 course in OpenCL")

include(cmake/Course.cmake)
include(cmake/Precompile.cmake)

# A project that pulls this one in gets steps::common, steps_embed_kernels and the components.
if(NOT PROJECT_IS_TOP_LEVEL)
    steps_offer_components()
    return()
endif()

option(STEPS_BUILD_TOOLS "Build the benchmark and the exercise checker" ON)
option(STEPS_JOIN_CHAPTERS "Make a unity build of the chapters and common, and of nothing else" OFF)
include(CMakeDependentOption)
cmake_dependent_option(STEPS_BUILD_TESTS "Build the tests, which need a POSIX shell" ON UNIX OFF)

file(GLOB chapter_lists CONFIGURE_DEPENDS "chapters/*/CMakeLists.txt")
foreach(chapter_list IN LISTS chapter_lists)
    cmake_path(GET chapter_list PARENT_PATH chapter_dir)
    add_subdirectory("${chapter_dir}")
endforeach()

if(STEPS_JOIN_CHAPTERS)
    # A name in one file would seem to hide a name in the file before it, so -Wshadow is turned off.
    steps_targets_under("${PROJECT_SOURCE_DIR}" targets_so_far)
    set_target_properties(${targets_so_far} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
        UNITY_BUILD_CODE_BEFORE_INCLUDE "#pragma GCC diagnostic ignored \"-Wshadow\"")
endif()

if(STEPS_BUILD_TOOLS)
    add_subdirectory(tools/bench)
    if(UNIX) # The checker starts and stops processes the POSIX way.
        add_subdirectory(tools/support)
        add_subdirectory(tools/simulator)
        add_subdirectory(tools/inspect)
        add_subdirectory(tools/exercises)
        add_subdirectory(tools/playground/recorder)
    endif()
endif()

if(STEPS_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

steps_precompile_headers()

include(cmake/Install.cmake)
include(cmake/Book.cmake)
