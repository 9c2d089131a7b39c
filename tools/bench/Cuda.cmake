# Sets BENCH_CUDA if the CUDA toolkit is there, and BENCH_NVCC if .cu files can be compiled too.
set(BENCH_CUDA OFF)
set(BENCH_NVCC OFF)
if(CMAKE_CROSSCOMPILING OR "CUDA" IN_LIST STEPS_BENCH_WITHOUT)
    return()
endif()

find_package(CUDAToolkit QUIET)
if(NOT TARGET CUDA::cudart_static)
    return()
endif()
set(BENCH_CUDA ON)

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
    return()
endif()

# CUB picks its tuning by the architecture it was compiled for, so aim at this machine's GPU.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
        OUTPUT_VARIABLE capability ERROR_QUIET)
    if(capability MATCHES "^([0-9]+)\\.([0-9])")
        set(CMAKE_CUDA_ARCHITECTURES "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    endif()
endif()
set(CMAKE_CUDA_STANDARD 17)
enable_language(CUDA)
set(BENCH_NVCC ON)
