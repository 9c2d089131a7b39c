# steps_add_layer(<target> <source>...)
#
# An OpenCL layer, whose sources define layer::install: see tools/support/layer.hpp. Only the
# loader's headers are needed. Where they are missing, or off Linux, no target is made.
include_guard(GLOBAL)

function(steps_add_layer target)
    find_file(STEPS_CL_LAYER_H CL/cl_layer.h HINTS "${STEPS_OPENCL_HPP_DIR}")
    if(STEPS_CL_LAYER_H AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
        add_library(${target} MODULE ${ARGN} "${PROJECT_SOURCE_DIR}/tools/support/layer.cpp")
        target_compile_definitions(${target} PRIVATE CL_TARGET_OPENCL_VERSION=300)
        target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tools")
        target_include_directories(${target} SYSTEM PRIVATE "${STEPS_OPENCL_HPP_DIR}")
    endif()
endfunction()
