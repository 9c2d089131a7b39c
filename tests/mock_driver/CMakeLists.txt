# Only the loader's headers are needed; tests skip where the mock cannot be built or loaded.
find_file(STEPS_CL_LAYER_H CL/cl_layer.h HINTS "${STEPS_OPENCL_HPP_DIR}")
if(STEPS_CL_LAYER_H AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_library(mock_driver MODULE mock_driver.cpp failure.cpp)
    target_compile_definitions(mock_driver PRIVATE CL_TARGET_OPENCL_VERSION=300)
    target_include_directories(mock_driver SYSTEM PRIVATE "${STEPS_OPENCL_HPP_DIR}")
    set_target_properties(mock_driver PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_dependencies(steps_test_support mock_driver)
endif()
