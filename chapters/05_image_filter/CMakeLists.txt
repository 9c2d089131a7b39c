cmake_minimum_required(VERSION 3.21)
project(05_image_filter LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES box.cpp weighted.cpp sampled.cpp image_filter.cpp job.cpp USES image)
