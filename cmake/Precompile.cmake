# steps_precompile_headers()
#
# Half of a typical compile is reading the headers below, so the build of the whole course reads
# them once. Call this after the last target is defined. A chapter built alone, and a project that
# uses this one, never come here. -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON turns it off.
set(steps_precompiled_headers
    <algorithm> <array> <chrono> <cmath> <filesystem> <fstream> <functional> <map> <numeric>
    <optional> <random> <span> <sstream> <fmt/format.h> <steps/opencl.hpp>)

# Sets <result> to the targets of <folder> and of every folder that it adds.
function(steps_targets_under folder result)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        steps_targets_under("${child}" more)
        list(APPEND targets ${more})
    endforeach()
    set(${result} ${targets} PARENT_SCOPE)
endfunction()

# Sets <result> to true if the libraries in the target's <property> bring steps::common.
function(steps_sees_common target property result)
    get_property(libraries TARGET ${target} PROPERTY ${property})
    set(found FALSE)
    if(target STREQUAL "steps_common" OR "steps::common" IN_LIST libraries)
        set(found TRUE)
    endif()
    foreach(library IN LISTS libraries)
        if(NOT found AND TARGET "${library}")
            steps_sees_common(${library} INTERFACE_LINK_LIBRARIES found)
        endif()
    endforeach()
    set(${result} ${found} PARENT_SCOPE)
endfunction()

function(steps_precompile_headers)
    # MSVC cannot share one between targets whose macros differ, and a compiler cache such as
    # ccache stores nothing that was compiled with one.
    if(MSVC OR CMAKE_CXX_COMPILER_LAUNCHER OR CMAKE_DISABLE_PRECOMPILE_HEADERS)
        return()
    endif()
    set(empty_source "${PROJECT_BINARY_DIR}/precompiled.cpp")
    file(CONFIGURE OUTPUT "${empty_source}" CONTENT "")

    steps_targets_under("${PROJECT_SOURCE_DIR}" targets)
    foreach(target IN LISTS targets)
        steps_sees_common(${target} LINK_LIBRARIES sees_common)
        get_property(type TARGET ${target} PROPERTY TYPE)
        if(NOT sees_common OR NOT type MATCHES "EXECUTABLE|STATIC|OBJECT")
            continue()
        endif()

        # A precompiled header fits only the options that it was made with.
        get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
        get_property(relocatable TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE)
        if(relocatable AND type STREQUAL "EXECUTABLE")
            continue()
        endif()
        string(MD5 key "${options} ${relocatable}")
        string(SUBSTRING "precompiled_${key}" 0 18 holder)
        if(NOT TARGET ${holder})
            add_library(${holder} OBJECT EXCLUDE_FROM_ALL "${empty_source}")
            set_target_properties(${holder} PROPERTIES
                COMPILE_OPTIONS "${options}" POSITION_INDEPENDENT_CODE "${relocatable}")
            # Linking steps::common would make it wait for itself, so only its settings are taken.
            target_include_directories(${holder} SYSTEM PRIVATE
                "$<TARGET_PROPERTY:steps_common,INTERFACE_INCLUDE_DIRECTORIES>")
            target_compile_definitions(${holder} PRIVATE
                "$<TARGET_PROPERTY:steps_common,INTERFACE_COMPILE_DEFINITIONS>")
            target_precompile_headers(${holder} PRIVATE ${steps_precompiled_headers})
        endif()
        target_precompile_headers(${target} REUSE_FROM ${holder})
    endforeach()
endfunction()
