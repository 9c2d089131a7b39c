bench_add_case(SOURCES sgemm.cpp clblast.cpp cublas.cpp openblas.cpp LINKS steps::fast_matmul)

bench_add_peer(cuBLAS IF BENCH_CUDA AND TARGET CUDA::cublas LINKS CUDA::cublas)

find_path(CLBLAST_INCLUDE_DIR clblast.h)
find_library(CLBLAST_LIBRARY clblast)
bench_add_peer(CLBlast IF CLBLAST_INCLUDE_DIR AND CLBLAST_LIBRARY
    LINKS "${CLBLAST_LIBRARY}" INCLUDES "${CLBLAST_INCLUDE_DIR}")

# Many libraries bring a cblas.h, so look for the header that only OpenBLAS keeps beside it.
find_path(OPENBLAS_INCLUDE_DIR openblas_config.h NO_CACHE ${BENCH_NEWEST}
    PATH_SUFFIXES openblas-pthread openblas)
find_library(OPENBLAS_LIBRARY openblas NO_CACHE ${BENCH_NEWEST})
bench_add_peer(OpenBLAS IF OPENBLAS_INCLUDE_DIR AND OPENBLAS_LIBRARY
    LINKS "${OPENBLAS_LIBRARY}" INCLUDES "${OPENBLAS_INCLUDE_DIR}")
