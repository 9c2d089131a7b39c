#include "support/mock.hpp"

#include <steps/system.hpp>

#include "support/files.hpp"

namespace steps::test {

bool has_mock_driver() {
    const ScratchDir scratch;
    run_program("01_device_query", {}, on_mock_driver({"MOCK_CALLS=" + scratch.text("calls")}));
    return std::filesystem::exists(scratch.path() / "calls");
}

Setting on_mock_driver(const Words& variables) {
    const std::string layer = to_text(build_dir() / "tests/libmock_driver.so");
    return {.environment = join({"OPENCL_LAYERS=" + layer}, variables)};
}

}  // namespace steps::test
