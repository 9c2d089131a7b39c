# Chapter 23 with a model's files. Their readers exist only where two libraries are installed.
get_target_property(has_readers steps_language_model STEPS_READS_MODEL_FILES)
if(NOT has_readers)
    add_test(NAME model_files:all COMMAND sh -c
        "echo 'SKIPPED: chapter 23 was built without nlohmann-json and utf8proc' && exit 77")
    set_tests_properties(model_files:all PROPERTIES SKIP_RETURN_CODE 77)
    return()
endif()

find_package(nlohmann_json REQUIRED)
steps_add_test(model_files
    SOURCES answer_test.cpp get_model_test.cpp load_test.cpp real_model_test.cpp small_model.cpp
        tokenizer_test.cpp
    LINKS steps::language_model nlohmann_json::nlohmann_json RUNS 23_language_model)
