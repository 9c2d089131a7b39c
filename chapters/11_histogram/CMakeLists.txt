cmake_minimum_required(VERSION 3.21)
project(11_histogram LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES histogram.cpp equalise.cpp
    tuned/byte_pairs.cpp tuned/calls.cpp tuned/one_launch.cpp DEMO_USES pictures)
