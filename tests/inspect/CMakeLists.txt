if(NOT TARGET inspect)
    return()
endif()

add_executable(inspect_probe probe.cpp)
target_link_libraries(inspect_probe PRIVATE steps::opencl)
set_target_properties(inspect_probe PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

steps_add_test(inspect
    SOURCES chapters_test.cpp command_test.cpp faults_test.cpp inspector.cpp page_test.cpp
        sources_test.cpp
    RUNS inspect inspect_probe
        06_device_enqueue 07_debugging 14_adaptive_mandelbrot 15_sub_groups 16_shared_virtual_memory)
