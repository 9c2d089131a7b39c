bench_add_case(SOURCES peak.cpp LINKS steps::timing)
