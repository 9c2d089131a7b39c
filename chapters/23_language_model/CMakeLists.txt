cmake_minimum_required(VERSION 3.21)
project(23_language_model LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES
    model.cpp quantise.cpp transformer.cpp reference.cpp
)
