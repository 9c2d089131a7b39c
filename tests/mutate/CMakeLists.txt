if(NOT TARGET exercises)
    return()
endif()

steps_add_test(mutate SOURCES mutate_test.cpp
    RUNS exercises inspect 02_vector_add 03_matrix_add 04_matrix_multiply)
