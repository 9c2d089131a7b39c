cmake_minimum_required(VERSION 3.21)
project(12_fast_filter LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES fast_filter.cpp plane.cpp tuned/gapless.cpp
    DEMO_USES 05_image_filter pictures)
