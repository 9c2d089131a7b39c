cmake_minimum_required(VERSION 3.21)
project(13_fast_matmul LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES fast_matmul.cpp ladder.cpp per_element.cpp gpu_tiles.cpp cpu_panels.cpp
    gpu_pieces.cpp gpu_rules.cpp cpu_blocks.cpp padding.cpp problem.cpp)
