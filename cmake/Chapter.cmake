# The course's own code names a private header by its folder: "09_reduction/reduction.hpp", or
# "internal/replace_file.hpp". A project that pulls this one in does not see them.
include_directories("${STEPS_ROOT}/chapters" "${STEPS_ROOT}/common")

# steps_add_chapter(SOURCES <file>... [USES <earlier chapter or "image">...])
#
# For the folder chapters/03_matrix_add, this makes:
#   steps::matrix_add   a library of SOURCES and the kernels in kernels/03_matrix_add,
#                       which the tests, the benchmark and later chapters link
#   03_matrix_add       the program: main.cpp and that library
function(steps_add_chapter)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;USES")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME chapter)
    string(REGEX REPLACE "^[0-9]+_" "" name "${chapter}")

    add_library(steps_${name} STATIC ${arg_SOURCES})
    add_library(steps::${name} ALIAS steps_${name})
    target_include_directories(steps_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(steps_${name} PUBLIC steps::common)
    foreach(used IN LISTS arg_USES)
        steps_use(steps_${name} ${used})
    endforeach()

    file(GLOB kernels CONFIGURE_DEPENDS RELATIVE "${STEPS_ROOT}/kernels"
        "${STEPS_ROOT}/kernels/${chapter}/*.cl")
    if(kernels)
        steps_embed_kernels(steps_${name} BASE_DIR "${STEPS_ROOT}/kernels" FILES ${kernels})
    endif()

    add_executable(${chapter} main.cpp)
    target_link_libraries(${chapter} PRIVATE steps::${name})
    install(TARGETS ${chapter})
endfunction()

# Links an earlier chapter or the picture library, first adding its folder if nothing has yet.
function(steps_use target used)
    string(REGEX REPLACE "^[0-9]+_" "" name "${used}")
    if(NOT TARGET steps::${name})
        if(used STREQUAL "image")
            add_subdirectory("${STEPS_ROOT}/common/image" "${CMAKE_BINARY_DIR}/common/image")
        else()
            add_subdirectory("${STEPS_ROOT}/chapters/${used}" "${CMAKE_BINARY_DIR}/chapters/${used}"
                EXCLUDE_FROM_ALL)
        endif()
    endif()
    target_link_libraries(${target} PUBLIC steps::${name})
endfunction()
