bench_add_case(SOURCES histogram.cpp LINKS steps::histogram)
bench_add_peer(CUB IF BENCH_NVCC SOURCES cub.cu)
bench_add_tbb()
