steps_add_test(tuned_model SOURCES tuned_model_test.cpp LINKS steps::language_model
    RUNS 23_language_model)
if(TARGET inspect)
    add_dependencies(tuned_model_test inspect)
endif()
