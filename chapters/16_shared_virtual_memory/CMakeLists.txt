cmake_minimum_required(VERSION 3.21)
project(16_shared_virtual_memory LANGUAGES CXX)
include(../../cmake/Course.cmake)

# A build for OpenCL 1.2 alone has no calls for shared virtual memory.
set(sources tree.cpp copied_tree.cpp)
if(STEPS_OPENCL_VERSION GREATER_EQUAL 300)
    list(APPEND sources shared_tree.cpp)
endif()
steps_add_chapter(SOURCES ${sources} USES 06_device_enqueue)
