# No test runs it: it takes the times in docs/estimates.md, on a GPU.
if(TARGET tools_support)
    add_executable(time_kernels time_kernels.cpp)
    target_link_libraries(time_kernels PRIVATE tools_support)
    set_target_properties(time_kernels PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
endif()
