cmake_minimum_required(VERSION 3.21)
project(22_attention LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES attention.cpp reference.cpp tuned/tiled.cpp)
