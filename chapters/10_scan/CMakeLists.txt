cmake_minimum_required(VERSION 3.21)
project(10_scan LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES scan.cpp compact.cpp
    tuned/calls.cpp tuned/levels.cpp tuned/parts.cpp tuned/single_pass.cpp)
