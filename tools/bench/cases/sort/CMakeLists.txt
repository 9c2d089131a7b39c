bench_add_case(SOURCES sort.cpp highway.cpp LINKS steps::radix_sort)
bench_add_peer(CUB IF BENCH_NVCC SOURCES cub.cu)
bench_add_tbb()

find_path(HIGHWAY_INCLUDE_DIR hwy/contrib/sort/vqsort.h NO_CACHE ${BENCH_NEWEST})
find_library(HIGHWAY_CORE hwy NO_CACHE ${BENCH_NEWEST})
find_library(HIGHWAY_CONTRIB hwy_contrib NO_CACHE ${BENCH_NEWEST})
bench_add_peer(Highway IF HIGHWAY_INCLUDE_DIR AND HIGHWAY_CORE AND HIGHWAY_CONTRIB
    INCLUDES "${HIGHWAY_INCLUDE_DIR}" LINKS "${HIGHWAY_CONTRIB}" "${HIGHWAY_CORE}"
    ${BENCH_NEWEST_RUNTIME})
