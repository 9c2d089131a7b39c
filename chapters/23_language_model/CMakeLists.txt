cmake_minimum_required(VERSION 3.21)
project(23_language_model LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(SOURCES
    model.cpp quantise.cpp transformer.cpp reference.cpp
    linear.cpp stages.cpp variants.cpp sampling.cpp
    tuned/packing.cpp tuned/batches.cpp tuned/cpu_shapes.cpp tuned/on_cpu.cpp tuned/on_gpu.cpp
    tuned/transformer.cpp
)
target_sources(23_language_model PRIVATE options.cpp answer.cpp speed.cpp)
include(files/Files.cmake)
