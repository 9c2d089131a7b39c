cmake_minimum_required(VERSION 3.21)
project(04_matrix_multiply LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES matrix_multiply.cpp groups.cpp reference.cpp USES 03_matrix_add)
