cmake_minimum_required(VERSION 3.21)
project(02_vector_add LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES vector_add.cpp embedded_source.cpp)

# What the lesson builds with one compiler line.
add_executable(02_vector_add_minimal minimal.cpp)
target_link_libraries(02_vector_add_minimal PRIVATE steps::vector_add)
set_target_properties(02_vector_add_minimal PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
