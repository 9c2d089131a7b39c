cmake_minimum_required(VERSION 3.21)
project(19_radix_sort LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(
    SOURCES group_kernels.cpp radix_sort.cpp
        tuned/buckets.cpp tuned/onesweep.cpp tuned/sorts.cpp tuned/wide_digits.cpp
    USES 10_scan DEMO_USES pictures)
if(TARGET 19_radix_sort)  # A project that only links the component has no program.
    target_sources(19_radix_sort PRIVATE wheel.cpp)
endif()
