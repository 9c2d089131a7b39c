cmake_minimum_required(VERSION 3.21)
project(09_reduction LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES reduction.cpp tuned/calls.cpp tuned/one_launch.cpp)
