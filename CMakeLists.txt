cmake_minimum_required(VERSION 3.21)
project(OpenCLSteps VERSION 1.1.0 LANGUAGES CXX DESCRIPTION "A C++20 course in OpenCL")

include(cmake/Course.cmake)

# A project that pulls this one in gets steps::common, steps_embed_kernels and the components.
if(NOT PROJECT_IS_TOP_LEVEL)
    steps_offer_components()
    return()
endif()

option(STEPS_BUILD_TOOLS "Build the benchmark and the exercise checker" ON)
include(CMakeDependentOption)
cmake_dependent_option(STEPS_BUILD_TESTS "Build the tests, which need a POSIX shell" ON UNIX OFF)

file(GLOB chapter_lists CONFIGURE_DEPENDS "chapters/*/CMakeLists.txt")
foreach(chapter_list IN LISTS chapter_lists)
    cmake_path(GET chapter_list PARENT_PATH chapter_dir)
    add_subdirectory("${chapter_dir}")
endforeach()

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

include(cmake/Precompile.cmake)
steps_precompile_headers()

include(cmake/Install.cmake)
include(cmake/Book.cmake)
