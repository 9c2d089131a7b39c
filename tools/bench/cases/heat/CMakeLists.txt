bench_add_case(SOURCES heat.cpp LINKS steps::heat)
