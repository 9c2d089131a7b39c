# steps_add_service(<target> <entry>)
#
# Bundles a TypeScript file that calls serve() into one script for Node. <target> gets the script's
# path as the macro STEPS_SERVICE. Without npm's packages there is no script, and the target's
# program exits with 77.
#
# steps_bundle(<target> <entry> <script> <option>...) does the bundling, for any script.

function(steps_bundle target entry script)
    # A glob, so that the build notices when the packages arrive.
    file(GLOB esbuild CONFIGURE_DEPENDS "${STEPS_ROOT}/node_modules/.bin/esbuild")
    if(NOT esbuild)
        return()
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS
        "${STEPS_ROOT}/tools/simulator/*.ts" "${STEPS_ROOT}/tools/inspect/*.ts"
        "${CMAKE_CURRENT_SOURCE_DIR}/*.ts")
    cmake_path(GET script STEM stem)
    add_custom_command(OUTPUT "${script}"
        COMMAND "${esbuild}" "${entry}" --bundle --log-level=error "--outfile=${script}" ${ARGN}
        DEPENDS ${sources}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Bundling ${entry} for ${target}"
        VERBATIM)
    add_custom_target(${target}_${stem} DEPENDS "${script}")
    add_dependencies(${target} ${target}_${stem})
endfunction()

function(steps_add_service target entry)
    set(script "${CMAKE_CURRENT_BINARY_DIR}/service.mjs")
    steps_bundle(${target} "${entry}" "${script}" --platform=node --format=esm --target=node18
        "--define:STEPS_ROOT=\"${STEPS_ROOT}\"" "--define:STEPS_BUILD=\"${PROJECT_BINARY_DIR}\"")
    target_compile_definitions(${target} PRIVATE STEPS_SERVICE="${script}")
    target_link_libraries(${target} PRIVATE simulator_link)
endfunction()
