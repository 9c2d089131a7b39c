cmake_minimum_required(VERSION 3.21)
project(13_fast_matmul LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES launches.cpp ladder.cpp shapes.cpp fast_matmul.cpp problem.cpp
    tuned/cpu_blocks.cpp tuned/gpu_pieces.cpp tuned/gpu_rules.cpp tuned/matmul.cpp)
