bench_add_case(SOURCES reduce.cpp LINKS steps::reduction)
bench_add_peer(CUB IF BENCH_NVCC SOURCES cub.cu)
bench_add_tbb()
