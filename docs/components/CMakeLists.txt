cmake_minimum_required(VERSION 3.21)
project(Components LANGUAGES CXX)

# Take OpenCL Steps from a folder, or from a git URL. Given neither, use an installed copy.
set(STEPS_CHECKOUT "" CACHE PATH "The folder that holds OpenCL Steps")
set(STEPS_GIT_URL "" CACHE STRING "Where to clone OpenCL Steps from")
set(STEPS_GIT_TAG main CACHE STRING "Its branch, tag or commit")
if(STEPS_CHECKOUT)
    add_subdirectory("${STEPS_CHECKOUT}" opencl-steps)
elseif(STEPS_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(OpenCLSteps GIT_REPOSITORY "${STEPS_GIT_URL}" GIT_TAG "${STEPS_GIT_TAG}")
    FetchContent_MakeAvailable(OpenCLSteps)
else()
    find_package(OpenCLSteps 1.1 REQUIRED
        COMPONENTS image transpose reduction scan histogram fast_filter fast_matmul radix_sort)
endif()

add_executable(components main.cpp)
target_link_libraries(components PRIVATE
    steps::image steps::transpose steps::reduction steps::scan steps::histogram steps::fast_filter
    steps::fast_matmul steps::radix_sort)
