if(NOT TARGET exercises)
    return()
endif()

steps_add_test(mutate SOURCES mutate_test.cpp LINKS inspect_lib
    RUNS exercises 02_vector_add 03_matrix_add 04_matrix_multiply)
