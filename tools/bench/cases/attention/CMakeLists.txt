bench_add_case(SOURCES attention.cpp LINKS steps::attention)
