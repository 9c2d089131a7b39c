# bench_add_case([NAMES <name>...] SOURCES <file>... [LINKS <library>...])
# In the folder cases/NAME, makes the library bench_NAME, which must define bench::NAME_case().
# A folder whose code serves several cases lists their NAMES, and defines that function for each.
function(bench_add_case)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "NAMES;SOURCES;LINKS")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    add_library(bench_${name} STATIC ${arg_SOURCES})
    target_link_libraries(bench_${name} PRIVATE bench_frame ${arg_LINKS})
    if(NOT arg_NAMES)
        set(arg_NAMES ${name})
    endif()
    set_property(TARGET bench APPEND PROPERTY BENCH_CASES ${arg_NAMES})
endfunction()

# bench_add_peer(<peer> IF <condition>... [SOURCES <file>...] [LINKS <library>...] [INCLUDES <dir>...])
# Adds a peer to this folder's case if the condition holds and STEPS_BENCH_WITHOUT does not name
# it. Either way, the case's sources see BENCH_WITH_<PEER> as 1 or 0.
function(bench_add_peer peer)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "IF;SOURCES;LINKS;INCLUDES")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    string(TOUPPER "BENCH_WITH_${peer}" macro)
    if((${arg_IF}) AND NOT peer IN_LIST STEPS_BENCH_WITHOUT)
        message(STATUS "Benchmark peer of ${name}: ${peer}")
        target_compile_definitions(bench_${name} PRIVATE ${macro}=1)
        target_sources(bench_${name} PRIVATE ${arg_SOURCES})
        target_link_libraries(bench_${name} PRIVATE ${arg_LINKS})
        target_include_directories(bench_${name} SYSTEM PRIVATE ${arg_INCLUDES})
    else()
        message(STATUS "Benchmark peer of ${name}: ${peer} is absent")
        target_compile_definitions(bench_${name} PRIVATE ${macro}=0)
    endif()
endfunction()

# GCC's standard library runs its parallel algorithms on TBB.
function(bench_add_tbb)
    find_package(TBB CONFIG QUIET)
    bench_add_peer(TBB IF TARGET TBB::tbb LINKS TBB::tbb)
endfunction()

# Where scripts/setup --peers puts current releases of OpenCV and OpenBLAS, which then come first.
set(STEPS_BENCH_PEERS "${STEPS_ROOT}/.runtimes/peers" CACHE PATH "A prefix with the newest peers")
if(EXISTS "${STEPS_BENCH_PEERS}/lib")
    set(BENCH_NEWEST HINTS "${STEPS_BENCH_PEERS}/include" "${STEPS_BENCH_PEERS}/lib")
    # They were built against a newer C++ library than the system may have.
    file(GLOB BENCH_NEWEST_RUNTIME "${STEPS_BENCH_PEERS}/lib/libstdc++.so.6")
endif()

function(bench_add_openblas)
    # Many libraries bring a cblas.h, so look for the header that only OpenBLAS keeps beside it.
    find_path(OPENBLAS_INCLUDE_DIR openblas_config.h NO_CACHE ${BENCH_NEWEST}
        PATH_SUFFIXES openblas-pthread openblas)
    find_library(OPENBLAS_LIBRARY openblas NO_CACHE ${BENCH_NEWEST})
    bench_add_peer(OpenBLAS IF OPENBLAS_INCLUDE_DIR AND OPENBLAS_LIBRARY
        LINKS "${OPENBLAS_LIBRARY}" INCLUDES "${OPENBLAS_INCLUDE_DIR}")
endfunction()

function(bench_add_opencv)
    # Debian's libopencv-imgproc-dev has no CMake package; only the whole of OpenCV brings one.
    find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp NO_CACHE ${BENCH_NEWEST}
        PATH_SUFFIXES opencv5 opencv4)
    find_library(OPENCV_CORE opencv_core NO_CACHE ${BENCH_NEWEST})
    find_library(OPENCV_IMGPROC opencv_imgproc NO_CACHE ${BENCH_NEWEST})
    bench_add_peer(OpenCV IF OPENCV_INCLUDE_DIR AND OPENCV_CORE AND OPENCV_IMGPROC
        INCLUDES "${OPENCV_INCLUDE_DIR}" LINKS "${OPENCV_IMGPROC}" "${OPENCV_CORE}"
        ${BENCH_NEWEST_RUNTIME})
endfunction()
