if(NOT TARGET exercises)
    return()
endif()

# One case for each exercise and for each file in answers/, so that adding either adds its proof and
# CTest can spread them out.
set(cases "")
function(add_case exercise title call)
    set(task ${tasks})
    list(FILTER task INCLUDE REGEX "/[0-9]+_${exercise}/task.md$")
    file(STRINGS "${task}" needs REGEX "^Needs: ")
    if(needs MATCHES "^Needs: (.+)\\.$")
        string(APPEND title " with real ${CMAKE_MATCH_1}")
    endif()
    set(cases "${cases}TEST_CASE(\"${title}\") { ${call}; }\n" PARENT_SCOPE)
endfunction()

file(GLOB tasks CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/exercises/*/task.md")
foreach(task IN LISTS tasks)
    string(REGEX REPLACE "^.*/[0-9]+_([^/]+)/task.md$" "\\1" name "${task}")
    add_case(${name} "the solution of ${name} passes" "prove(\"${name}\")")
endforeach()

file(GLOB answers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/answers" answers/*.cpp)
foreach(answer IN LISTS answers)
    cmake_path(GET answer STEM name)
    add_case(${name} "${answer} gets its verdict" "check_kept_answer(\"${answer}\")")
endforeach()

set(proofs "${CMAKE_CURRENT_BINARY_DIR}/proofs.cpp")
file(CONFIGURE OUTPUT "${proofs}" @ONLY CONTENT [[
// Generated from the exercises' folders.
#include "exercises/checker.hpp"
using namespace steps::test;
@cases@]])

steps_add_test(exercises RUNS exercises 19_radix_sort 23_language_model SOURCES
    checker.cpp commands_test.cpp host_memory_test.cpp host_mistakes_test.cpp host_order_test.cpp
    inspect_test.cpp kernel_test.cpp machine_test.cpp newer_features_test.cpp parallel_test.cpp
    project_test.cpp runaways_test.cpp "${proofs}")
