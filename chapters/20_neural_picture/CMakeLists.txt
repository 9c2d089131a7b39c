cmake_minimum_required(VERSION 3.21)
project(20_neural_picture LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES network.cpp problem.cpp reference.cpp drawing.cpp tuned/unfused.cpp
    tuned/fusion.cpp USES 13_fast_matmul pictures)
