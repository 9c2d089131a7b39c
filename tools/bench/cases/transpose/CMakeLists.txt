bench_add_case(SOURCES transpose.cpp LINKS steps::inside_a_gpu)
