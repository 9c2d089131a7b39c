if(TARGET bench)
    steps_add_test(bench SOURCES frame_test.cpp program_test.cpp worker_test.cpp
        LINKS bench_frame bench_language_model steps::language_model RUNS bench)
    target_compile_definitions(bench_test PRIVATE
        "BENCH_CASES=\"$<JOIN:$<TARGET_PROPERTY:bench,BENCH_CASES>, >\"")
endif()
