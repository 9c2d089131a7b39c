# What the whole course, or one chapter on its own, needs: settings, steps::common and
# steps_add_chapter.
include_guard(GLOBAL)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH STEPS_ROOT)

option(STEPS_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    # The empty generator expression stops Visual Studio from adding bin/Release.
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin$<0:>")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(MSVC)
    add_compile_options(/W4 /utf-8 $<$<BOOL:${STEPS_WARNINGS_AS_ERRORS}>:/WX>)
else()
    # -Wextra objects to {.a = 1} leaving .b at its default, which is the point of writing it so.
    set(steps_warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
        -Wno-missing-field-initializers $<$<BOOL:${STEPS_WARNINGS_AS_ERRORS}>:-Werror>)
    if(CMAKE_UNITY_BUILD) # A name in one file would seem to hide a name in the file before it.
        list(REMOVE_ITEM steps_warnings -Wshadow)
    endif()
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${steps_warnings}>")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Require.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/EmbedKernels.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Components.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Chapter.cmake")

add_subdirectory("${STEPS_ROOT}/common" "${CMAKE_CURRENT_BINARY_DIR}/common")
