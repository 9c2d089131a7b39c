cmake_minimum_required(VERSION 3.21)
project(05_image_filter LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES image_filter.cpp sampled.cpp reference.cpp USES image DEMO_USES pictures)
