if(NOT TARGET exercises)
    return()
endif()

# One case for each exercise, so that adding a folder adds its proof and CTest can spread them out.
set(cases "")
file(GLOB tasks CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/exercises/*/task.md")
foreach(task IN LISTS tasks)
    string(REGEX REPLACE "^.*/[0-9]+_([^/]+)/task.md$" "\\1" name "${task}")
    file(STRINGS "${task}" needs REGEX "^Needs: ")
    set(case "the starter of ${name} fails and its solution passes")
    if(NOT needs MATCHES "Oclgrind" AND needs MATCHES "^Needs: (.+)\\.$")
        string(APPEND case " with real ${CMAKE_MATCH_1}")
    endif()
    string(APPEND cases "TEST_CASE(\"${case}\") { prove(\"${name}\"); }\n")
endforeach()
set(proofs "${CMAKE_CURRENT_BINARY_DIR}/proofs.cpp")
file(CONFIGURE OUTPUT "${proofs}" @ONLY CONTENT [[
// Generated from the exercises' folders.
#include "exercises/checker.hpp"
using steps::test::prove;
@cases@]])

steps_add_test(exercises RUNS exercises 19_radix_sort SOURCES
    checker.cpp commands_test.cpp host_mistakes_test.cpp kernel_mistakes_test.cpp
    host_memory_test.cpp inspect_test.cpp machine_test.cpp parallel_test.cpp runaways_test.cpp
    heat_and_sort_stages_test.cpp neural_stages_test.cpp newer_features_test.cpp project_test.cpp
    targets_test.cpp "${proofs}" LINKS inspect_lib)
