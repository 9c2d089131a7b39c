bench_add_case(SOURCES sort.cpp LINKS steps::radix_sort)
bench_add_peer(CUB IF BENCH_NVCC SOURCES cub.cu)
bench_add_tbb()
