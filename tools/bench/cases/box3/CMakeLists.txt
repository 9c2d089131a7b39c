bench_add_case(SOURCES box3.cpp npp.cpp opencv.cpp
    LINKS steps::fast_filter steps::image_filter steps::pictures)

bench_add_opencv()

# NPP is often packaged apart from the rest of CUDA, where CMAKE_PREFIX_PATH can point at it.
find_path(NPP_INCLUDE_DIR nppi_filtering_functions.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
find_library(NPP_CORE nppc HINTS "${CUDAToolkit_LIBRARY_DIR}")
find_library(NPP_FILTERS nppif HINTS "${CUDAToolkit_LIBRARY_DIR}")
bench_add_peer(NPP IF BENCH_CUDA AND NPP_INCLUDE_DIR AND NPP_CORE AND NPP_FILTERS
    INCLUDES "${NPP_INCLUDE_DIR}" LINKS "${NPP_FILTERS}" "${NPP_CORE}")
