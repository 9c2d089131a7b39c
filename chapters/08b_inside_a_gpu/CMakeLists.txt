cmake_minimum_required(VERSION 3.21)
project(08b_inside_a_gpu LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES transpose.cpp experiments.cpp tuned/transpose.cpp COMPONENT transpose)
