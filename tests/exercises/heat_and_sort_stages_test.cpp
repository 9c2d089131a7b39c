// Answers to the exercises of chapters 18 and 19 that are easy to misjudge.
#include "exercises/checker.hpp"

using namespace steps::test;

TEST_CASE("a plate is tried with temperatures and changes that need all of a float") {
    check_diagnosis(check_edited("heat_tile", {{"= now[y * width + x]",
                                                "= rint(256 * now[y * width + x]) / 256"}}),
                    {"Wrong values"});
    check_diagnosis(check_edited("largest_change",
                                 {{"= changes[0]", "= rint(changes[0] * 0x1p20f) / 0x1p20f"}}),
                    {"Wrong values"});
}

TEST_CASE("the largest change may read each cell twice") {
    NEEDS_INSPECTOR();
    check_passes(check_counted(
        "largest_change",
        {{"fabs(after[i] - before[i])", "fmax(after[i] - before[i], before[i] - after[i])"}}));
}

TEST_CASE("a variable called before is not a loop") {
    NEEDS_INSPECTOR();
    check_diagnosis(
        check_counted("add_sparks", {{"found = 0;", "before = atomic_or(bits, 0), found = before;"},
                                     {"do {", "{"},
                                     {"while (found != guess);", ""}}),
        {"in a loop"});
}

TEST_CASE("a sort without values leaves their array alone") {
    check_diagnosis(check_edited("sort_tiles", {{"if (with_values) {",
                                                 "new_values[i] = values[i]; if (with_values) {"}}),
                    {"with_values 0"});
    check_diagnosis(check_edited("scatter_runs", {{"if (with_values) {",
                                                   "new_values[place] = 0; if (with_values) {"}}),
                    {"with_values 0"});
}

TEST_CASE("a sort moves all 32 bits of a value") {
    check_diagnosis(
        check_edited("sort_tiles", {{"__local uint tile_values", "__local float tile_values"}}),
        {"Wrong values in new_values"});
}

TEST_CASE("a flip may not read a key again after it has written") {
    NEEDS_INSPECTOR();
    check_diagnosis(
        check_counted(
            "flip_keys",
            {{"new_keys[i] = is_float && is_negative ? ~key : key ^ SIGN;",
              "new_keys[i] = key ^ SIGN; if (is_float && is_negative) new_keys[i] = ~keys[i];"}}),
        {"Too many memory accesses"});
}
