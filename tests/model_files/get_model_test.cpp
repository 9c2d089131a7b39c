// The cases are in get_model_test.py, because they need a web server.
#include "support/test.hpp"

using namespace steps::test;

TEST_CASE("get-model downloads whole files or none") {
    SKIP_UNLESS(is_installed("python3") && is_installed("curl"), "Python or curl is not installed");
    const Run run =
        run_command({"python3", (source_dir() / "tests/model_files/get_model_test.py").string()});
    CHECK_MESSAGE(run.exit_code == 0, run.transcript());
}
