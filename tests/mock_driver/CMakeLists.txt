# Tests skip where the mock cannot be built or loaded.
include("${PROJECT_SOURCE_DIR}/cmake/Layer.cmake")
steps_add_layer(mock_driver mock_driver.cpp coarse_svm.cpp failure.cpp)
if(TARGET mock_driver)
    set_target_properties(mock_driver PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_dependencies(steps_test_support mock_driver)
    steps_add_test(layer SOURCES layer_test.cpp LINKS ${CMAKE_DL_LIBS})
    set_property(SOURCE layer_test.cpp PROPERTY COMPILE_DEFINITIONS
        MOCK_DRIVER_FILE="$<TARGET_FILE:mock_driver>")
endif()
