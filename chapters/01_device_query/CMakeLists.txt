cmake_minimum_required(VERSION 3.21)
project(01_device_query LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES device_query.cpp)
