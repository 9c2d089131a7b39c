bench_add_case(SOURCES vecadd.cpp LINKS steps::timing)
