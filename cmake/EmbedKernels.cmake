# steps_embed_kernels(<target> [BASE_DIR <dir>] FILES <file.cl>...)
#
# Copies kernel files into <target> at build time. Its sources include "embedded_kernels.hpp" and
# find one steps::KernelFile for each, named after the file less any leading number:
# blur.cl is kernels::blur, and 02_tiled.cl is kernels::tiled.
#
# FILES are relative to BASE_DIR (default: the current source folder), and that relative path is
# what build logs show. Call it once for a target, in the folder that defines the target.
function(steps_embed_kernels target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "BASE_DIR" "FILES")
    if(NOT arg_FILES OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Usage: steps_embed_kernels(<target> [BASE_DIR <dir>] FILES <file>...)")
    endif()
    get_filename_component(base_dir "${arg_BASE_DIR}" ABSOLUTE)
    list(TRANSFORM arg_FILES PREPEND "${base_dir}/" OUTPUT_VARIABLE paths)

    set(header_dir "${CMAKE_CURRENT_BINARY_DIR}/${target}_kernels")
    set(header "${header_dir}/embedded_kernels.hpp")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteKernelHeader.cmake")
    add_custom_command(OUTPUT "${header}"
        COMMAND "${CMAKE_COMMAND}" "-DBASE_DIR=${base_dir}" "-DFILES=${arg_FILES}"
            "-DHEADER=${header}" -P "${script}"
        DEPENDS ${paths} "${script}"
        COMMENT "Embedding the kernels of ${target}"
        VERBATIM)
    target_sources(${target} PRIVATE "${header}")
    target_include_directories(${target} SYSTEM PRIVATE "${header_dir}")
endfunction()
