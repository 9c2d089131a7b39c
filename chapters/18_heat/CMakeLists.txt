cmake_minimum_required(VERSION 3.21)
project(18_heat LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES heat.cpp fit.cpp split_plate.cpp pictures.cpp tuned/rungs.cpp
    USES pictures)
