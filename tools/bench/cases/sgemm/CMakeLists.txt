bench_add_case(SOURCES sgemm.cpp clblast.cpp cublas.cpp openblas.cpp LINKS steps::fast_matmul)

bench_add_peer(cuBLAS IF BENCH_CUDA AND TARGET CUDA::cublas LINKS CUDA::cublas)

find_path(CLBLAST_INCLUDE_DIR clblast.h)
find_library(CLBLAST_LIBRARY clblast)
bench_add_peer(CLBlast IF CLBLAST_INCLUDE_DIR AND CLBLAST_LIBRARY
    LINKS "${CLBLAST_LIBRARY}" INCLUDES "${CLBLAST_INCLUDE_DIR}")

bench_add_openblas()
