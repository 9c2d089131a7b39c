cmake_minimum_required(VERSION 3.21)
project(20_neural_picture LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES problem.cpp stage.cpp network.cpp unfused.cpp reference.cpp drawing.cpp
    pictures.cpp USES 13_fast_matmul pictures)
