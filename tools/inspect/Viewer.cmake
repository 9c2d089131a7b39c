# Bundles the viewer's TypeScript into one script. esbuild is a native program, and needs no Node.
set(viewer_dir "${CMAKE_CURRENT_SOURCE_DIR}/viewer")
set(viewer_script "${CMAKE_CURRENT_BINARY_DIR}/viewer.js")
set_property(SOURCE report/html.cpp PROPERTY COMPILE_DEFINITIONS
    STEPS_VIEWER_SCRIPT="${viewer_script}" STEPS_VIEWER_STYLE="${viewer_dir}/viewer.css")

find_program(STEPS_ESBUILD esbuild)
if(NOT STEPS_ESBUILD)
    message(STATUS "inspect --html will exit with 77: esbuild was not found")
    return()
endif()

file(GLOB viewer_sources CONFIGURE_DEPENDS "${viewer_dir}/*.ts")
add_custom_command(OUTPUT "${viewer_script}"
    COMMAND "${STEPS_ESBUILD}" page.ts --bundle --log-level=error "--outfile=${viewer_script}"
    DEPENDS ${viewer_sources}
    WORKING_DIRECTORY "${viewer_dir}"
    COMMENT "Bundling the inspector's viewer"
    VERBATIM)
add_custom_target(inspect_viewer DEPENDS "${viewer_script}")
add_dependencies(inspect_lib inspect_viewer)
