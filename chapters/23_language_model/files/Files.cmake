# Adds the readers of a model's files to the chapter's library. Only they need nlohmann-json and
# utf8proc. Without those two, everything still builds, and --model says what to install.
find_package(nlohmann_json 3.9 QUIET)
find_path(STEPS_UTF8PROC_INCLUDE_DIR utf8proc.h)
find_library(STEPS_UTF8PROC_LIBRARY utf8proc)

target_sources(steps_language_model PRIVATE files/tokenizer.cpp)
if(nlohmann_json_FOUND AND STEPS_UTF8PROC_INCLUDE_DIR AND STEPS_UTF8PROC_LIBRARY)
    target_sources(steps_language_model PRIVATE files/characters.cpp files/config.cpp files/json.cpp
        files/model_file.cpp files/safetensors.cpp files/vocabulary.cpp files/words.cpp)
    target_include_directories(steps_language_model SYSTEM PRIVATE "${STEPS_UTF8PROC_INCLUDE_DIR}")
    target_link_libraries(steps_language_model PRIVATE
        nlohmann_json::nlohmann_json "${STEPS_UTF8PROC_LIBRARY}")
    set_property(TARGET steps_language_model PROPERTY STEPS_READS_MODEL_FILES TRUE)
else()
    target_sources(steps_language_model PRIVATE files/no_libraries.cpp)
    message(STATUS "Chapter 23 is built without --model, which needs nlohmann-json and utf8proc "
        "(apt install nlohmann-json3-dev libutf8proc-dev, or brew install nlohmann-json utf8proc)")
endif()
