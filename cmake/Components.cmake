# The optional components: steps::image, and each chapter that has a public header.
file(GLOB steps_component_chapters RELATIVE "${STEPS_ROOT}/chapters"
    "${STEPS_ROOT}/chapters/*/include")
list(TRANSFORM steps_component_chapters REPLACE "/include$" "")

# Readies the library steps_<name> of this folder for other projects, which see only include/.
function(steps_make_component name)
    set_target_properties(steps_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    target_include_directories(steps_${name} PUBLIC
        "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
endfunction()

# For a project that pulls this one in. A component is built only if that project links it.
function(steps_offer_components)
    set(steps_components_only ON)
    foreach(chapter IN LISTS steps_component_chapters)
        add_subdirectory("${STEPS_ROOT}/chapters/${chapter}" EXCLUDE_FROM_ALL)
    endforeach()

    find_package(PNG QUIET)
    find_package(JPEG QUIET)
    if(PNG_FOUND AND JPEG_FOUND)
        add_subdirectory("${STEPS_ROOT}/common/image" EXCLUDE_FROM_ALL)
    else()
        message(STATUS "OpenCL Steps: there is no steps::image, which needs libpng and libjpeg")
    endif()
endfunction()
