if(NOT TARGET simulator_driver)
    return()
endif()

find_package(Threads REQUIRED)
steps_add_test(driver
    SOURCES components_test.cpp events_test.cpp filter_test.cpp gpu.cpp matmul_test.cpp memory_test.cpp order_test.cpp
        platform_test.cpp programs_test.cpp sort_test.cpp transpose_test.cpp
    LINKS steps::reduction steps::scan steps::histogram steps::fast_filter steps::fast_matmul
        steps::radix_sort steps::image_filter steps::transpose Threads::Threads
    RUNS inspect)
