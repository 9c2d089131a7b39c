cmake_minimum_required(VERSION 3.21)
project(15_sub_groups LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES sub_groups.cpp keep.cpp USES 06_device_enqueue 09_reduction 10_scan)
