if(NOT TARGET inspect)
    return()
endif()

# Oclgrind is loaded ahead of it, which a sanitizer's library does not allow.
add_executable(inspect_probe probe.cpp)
target_link_libraries(inspect_probe PRIVATE steps::opencl)
target_compile_options(inspect_probe PRIVATE -fno-sanitize=all)
target_link_options(inspect_probe PRIVATE -fno-sanitize=all)
set_target_properties(inspect_probe PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

steps_add_test(inspect RUNS inspect inspect_probe LINKS inspect_lib SOURCES
    command_test.cpp costs_test.cpp faults_test.cpp inspector.cpp page_test.cpp report_test.cpp)
