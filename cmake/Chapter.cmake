# The course's own code names a private header by its folder: "09_reduction/reduction.hpp", or
# "internal/replace_file.hpp". A project that pulls this one in does not see them.
include_directories("${STEPS_ROOT}/chapters" "${STEPS_ROOT}/common")

# steps_add_chapter(SOURCES <file>... [USES <part>...] [DEMO_USES <part>...] [COMPONENT <name>])
#
# For the folder chapters/03_matrix_add, this makes:
#   steps::matrix_add   the idea: a library of SOURCES and the kernels in kernels/03_matrix_add,
#                       which the tests, the benchmark and later chapters link
#   03_matrix_add       the program: main.cpp, demo.cpp and that library
#
# A part is an earlier chapter's folder, "image" or "pictures". Only the program links DEMO_USES.
# A chapter that has include/steps/<name>.hpp is a component: other projects can link its library.
# They link it as steps::<COMPONENT> if that is given, and else by the chapter's name.
function(steps_add_chapter)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "COMPONENT" "SOURCES;USES;DEMO_USES")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME chapter)
    steps_short_name(${chapter} name)

    add_library(steps_${name} STATIC ${arg_SOURCES})
    add_library(steps::${name} ALIAS steps_${name})
    target_link_libraries(steps_${name} PUBLIC steps::common)
    steps_use(steps_${name} ${arg_USES})
    if(chapter IN_LIST steps_component_chapters)
        steps_make_component(${name})
    endif()
    if(arg_COMPONENT)
        add_library(steps::${arg_COMPONENT} ALIAS steps_${name})
        set_target_properties(steps_${name} PROPERTIES EXPORT_NAME ${arg_COMPONENT})
    endif()

    file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE "${STEPS_ROOT}/kernels"
        "${STEPS_ROOT}/kernels/${chapter}/*.cl")
    if(kernels)
        steps_embed_kernels(steps_${name} BASE_DIR "${STEPS_ROOT}/kernels" FILES ${kernels})
    endif()

    if(NOT steps_components_only)
        file(GLOB program_sources main.cpp demo.cpp)
        add_executable(${chapter} ${program_sources})
        target_link_libraries(${chapter} PUBLIC steps::${name})
        steps_use(${chapter} demo ${arg_DEMO_USES})
        install(TARGETS ${chapter})
    endif()
endfunction()

# 09_reduction gives reduction.
function(steps_short_name chapter result)
    string(REGEX REPLACE "^[0-9]+[a-z]?_" "" name "${chapter}")
    set(${result} ${name} PARENT_SCOPE)
endfunction()

# steps_use(<target> <part>...) links each part, first adding its folder if nothing has yet.
function(steps_use target)
    set(folder_of_image common/image)
    set(folder_of_demo common/demo)
    set(folder_of_pictures common/demo/pictures)
    foreach(part IN LISTS ARGN)
        steps_short_name(${part} name)
        if(NOT TARGET steps::${name} AND DEFINED folder_of_${name})
            set(folder "${folder_of_${name}}")
            add_subdirectory("${STEPS_ROOT}/${folder}" "${CMAKE_BINARY_DIR}/${folder}")
        elseif(NOT TARGET steps::${name})
            add_subdirectory("${STEPS_ROOT}/chapters/${part}" "${CMAKE_BINARY_DIR}/chapters/${part}"
                EXCLUDE_FROM_ALL)
        endif()
        target_link_libraries(${target} PUBLIC steps::${name})
    endforeach()
endfunction()
