cmake_minimum_required(VERSION 3.21)
project(08_timing LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES timing.cpp roofs.cpp transfers.cpp USES 04_matrix_multiply)
