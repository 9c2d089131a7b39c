cmake_minimum_required(VERSION 3.21)
project(06_device_enqueue LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES device_enqueue.cpp device_queue.cpp)
