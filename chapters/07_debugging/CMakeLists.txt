cmake_minimum_required(VERSION 3.21)
project(07_debugging LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES debugging.cpp host_bugs.cpp kernel_bugs.cpp)
