# The tests in TypeScript compare the simulator with what this program gets from a real device.
add_executable(run_kernel run_kernel.cpp)
target_link_libraries(run_kernel PRIVATE steps::common)
set_target_properties(run_kernel PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
