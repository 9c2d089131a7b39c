bench_add_case(SOURCES box3.cpp npp.cpp opencv.cpp
    LINKS steps::fast_filter steps::image_filter steps::pictures)

# Debian's libopencv-imgproc-dev has no CMake package; only the whole of OpenCV brings one.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp NO_CACHE ${BENCH_NEWEST}
    PATH_SUFFIXES opencv5 opencv4)
find_library(OPENCV_CORE opencv_core NO_CACHE ${BENCH_NEWEST})
find_library(OPENCV_IMGPROC opencv_imgproc NO_CACHE ${BENCH_NEWEST})
bench_add_peer(OpenCV IF OPENCV_INCLUDE_DIR AND OPENCV_CORE AND OPENCV_IMGPROC
    INCLUDES "${OPENCV_INCLUDE_DIR}" LINKS "${OPENCV_IMGPROC}" "${OPENCV_CORE}"
    ${BENCH_NEWEST_RUNTIME})

# NPP is often packaged apart from the rest of CUDA, where CMAKE_PREFIX_PATH can point at it.
find_path(NPP_INCLUDE_DIR nppi_filtering_functions.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
find_library(NPP_CORE nppc HINTS "${CUDAToolkit_LIBRARY_DIR}")
find_library(NPP_FILTERS nppif HINTS "${CUDAToolkit_LIBRARY_DIR}")
bench_add_peer(NPP IF BENCH_CUDA AND NPP_INCLUDE_DIR AND NPP_CORE AND NPP_FILTERS
    INCLUDES "${NPP_INCLUDE_DIR}" LINKS "${NPP_FILTERS}" "${NPP_CORE}")
