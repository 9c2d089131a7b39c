bench_add_case(NAMES sparse_even sparse_uneven
    SOURCES sparse.cpp cusparse.cpp LINKS steps::sparse_matrix)

# Older releases cannot analyse a matrix ahead of the product, as we do.
bench_add_peer(cuSPARSE
    IF BENCH_CUDA AND TARGET CUDA::cusparse AND CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.4
    LINKS CUDA::cusparse)
