# Joins every exercise's check.cpp into the one source file ${all_checks}, each in a namespace of
# its own, so that the slow OpenCL header is compiled once and not once for each exercise.
file(GLOB checks CONFIGURE_DEPENDS "${STEPS_ROOT}/chapters/*/exercises/*/check.cpp")

set(bodies "")
set(entries "")
foreach(check IN LISTS checks)
    string(REGEX REPLACE "^.*/[0-9]+_([^/]+)/check.cpp$" "\\1" name "${check}")
    string(APPEND bodies "namespace check_${name} {\n#include \"${check}\"\n}\n")
    string(APPEND entries "        {\"${name}\", check_${name}::check},\n")
endforeach()

set(all_checks "${CMAKE_CURRENT_BINARY_DIR}/all_checks.cpp")
file(CONFIGURE OUTPUT "${all_checks}" @ONLY CONTENT [[
// Generated from each exercise's check.cpp: edit those, not this.
#include "runner/check.hpp"

@bodies@
std::map<std::string, exercises::Check> exercises::all_checks() {
    return {
@entries@    };
}
]])
