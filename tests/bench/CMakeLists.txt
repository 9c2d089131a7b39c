if(TARGET bench)
    steps_add_test(bench SOURCES frame_test.cpp program_test.cpp LINKS bench_frame RUNS bench)
endif()
