// Running a program on Oclgrind, the simulator that finds races and bad addresses.
#pragma once

#include "support/run.hpp"

namespace steps::test {

/// True if Oclgrind is installed.
bool has_oclgrind();

/// Runs a program from build/bin with race detection. `flags` go to Oclgrind.
/// It exits 0 whatever it finds: its reports are in the run's `err`.
Run run_under_oclgrind(std::string_view name, const Words& arguments, const Words& flags = {});

/// Checks that the program passed and that Oclgrind found nothing.
void check_clean(const Run& run);

}  // namespace steps::test
