cmake_minimum_required(VERSION 3.21)
project(03_matrix_add LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES matrix_add.cpp)
