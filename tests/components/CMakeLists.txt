set(components steps::image steps::reduction steps::scan steps::histogram steps::fast_filter
    steps::fast_matmul steps::radix_sort steps::transpose)
steps_add_test(components SOURCES buffers_test.cpp components_test.cpp reuse_test.cpp
    attention_test.cpp sums_test.cpp
    LINKS ${components} steps::image_filter ${CMAKE_DL_LIBS})

# The example is built here too, so that the compiler's warnings and the linters see it.
add_executable(components_example "${PROJECT_SOURCE_DIR}/docs/components/main.cpp")
target_link_libraries(components_example PRIVATE ${components})
set_target_properties(components_example PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_test(NAME "components:the example passes" COMMAND components_example)
