bench_add_case(SOURCES scan.cpp LINKS steps::scan)
bench_add_peer(CUB IF BENCH_NVCC SOURCES cub.cu)
bench_add_tbb()
