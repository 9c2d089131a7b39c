# The tests in TypeScript compare the simulator with what this program gets from a real device.
add_executable(run_kernel run_kernel.cpp)
target_link_libraries(run_kernel PRIVATE steps::common)
set_target_properties(run_kernel PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

# Each file is one test, since starting Clang takes longer than most cases. Their high
# cost makes CTest start them first, so that the exercises' tests find the solutions compiled.
file(GLOB scripts CONFIGURE_DEPENDS "*.test.ts")
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM stem)
    add_test(NAME simulator:${stem} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" "${script}")
    set_tests_properties(simulator:${stem} PROPERTIES
        SKIP_RETURN_CODE 77 TIMEOUT 900 COST 1000 WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
