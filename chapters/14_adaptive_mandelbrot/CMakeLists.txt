cmake_minimum_required(VERSION 3.21)
project(14_adaptive_mandelbrot LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES adaptive_mandelbrot.cpp scene.cpp reference.cpp pictures.cpp
    USES 06_device_enqueue image)
