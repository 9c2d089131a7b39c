bench_add_case(SOURCES reduce.cpp LINKS steps::reduction)
bench_add_peer(CUB IF BENCH_NVCC SOURCES cub.cu)

# GCC's standard library runs its parallel algorithms on TBB.
find_package(TBB CONFIG QUIET)
bench_add_peer(TBB IF TARGET TBB::tbb LINKS TBB::tbb)
