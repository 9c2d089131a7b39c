steps_add_test(common SOURCES
    cli_test.cpp
    device_test.cpp
    error_test.cpp
    guards_test.cpp
    lab_test.cpp
    program_test.cpp
    progress_test.cpp
    random_test.cpp
    replace_file_test.cpp
    sizes_test.cpp
    timing_test.cpp
    verify_test.cpp
    LINKS steps::demo
    RUNS 01_device_query)

# The starter is built here too, so that the compiler's warnings and the linters see it.
add_executable(starter "${PROJECT_SOURCE_DIR}/docs/starter/main.cpp")
target_link_libraries(starter PRIVATE steps::common)
steps_embed_kernels(starter BASE_DIR "${PROJECT_SOURCE_DIR}/docs/starter" FILES scale.cl)
set_target_properties(starter PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_test(NAME "starter:passes" COMMAND starter)

add_executable(slow_work slow_work.cpp)
target_link_libraries(slow_work PRIVATE steps::common)
set_target_properties(slow_work PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_dependencies(common_test slow_work)
