#include "support/oclgrind.hpp"

#include <doctest/doctest.h>

namespace steps::test {

bool has_oclgrind() {
    return is_installed("oclgrind");
}

Run run_under_oclgrind(std::string_view name, const Words& arguments, const Words& flags) {
    // The log goes to standard error: a --log file is emptied each time a context is created.
    const Words command = join(join({"oclgrind", "--data-races", "--max-errors", "5"}, flags),
                               join({program_path(name)}, arguments));
    return run_command(command, {.environment = {"-u", "STEPS_DEVICE"}});
}

void check_clean(const Run& run) {
    check_passes(run);
    CHECK_MESSAGE(run.err.empty(), run.transcript());
}

}  // namespace steps::test
