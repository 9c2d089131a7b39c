cmake_minimum_required(VERSION 3.21)
project(21_sparse_matrix LANGUAGES CXX)
include(../../cmake/Course.cmake)

steps_add_chapter(
    SOURCES edge_list.cpp matrix.cpp page_rank.cpp plain_loop.cpp seeded.cpp sparse_matrix.cpp
        text_lines.cpp tuned/product.cpp
    USES 09_reduction)

steps_require(ZLIB APT zlib1g-dev BREW zlib VCPKG zlib)
target_link_libraries(steps_sparse_matrix PRIVATE ZLIB::ZLIB)
