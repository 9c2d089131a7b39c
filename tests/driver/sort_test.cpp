// steps::radix_sort on the simulated GPU, which also finds races and stray accesses.
#include "chapters/sort_checks.hpp"
#include "driver/gpu.hpp"

using namespace steps::test;
using steps::KeyType;

namespace {

void check_call(const steps::Lab& lab, const Keys& keys, KeyType type, bool with_values) {
    check_sort(lab, keys, type, with_values, [&](const cl::Buffer& on, const cl::Buffer& values) {
        if (with_values) {
            steps::radix_sort(lab, on, values, keys.size(), type);
        } else {
            steps::radix_sort(lab, on, keys.size(), type);
        }
    });
}

}  // namespace

TEST_CASE("a GPU sorts a small array in one launch") {
    on_simulated_gpu({0, {"Kernel sort_one_tile", "1 launch, 256 work-items"}}, [](Gpu& gpu) {
        check_call(steps::Lab{gpu.queue}, any_keys(777), KeyType::int32, false);
    });
}

TEST_CASE("a GPU's sort of several tiles is right and sound") {
    on_simulated_gpu({0, {"Kernel count_all_digits", "Kernel onesweep_pass"}}, [](Gpu& gpu) {
        const Keys keys = skewed_keys(4409).at("half are equal");
        check_call(steps::Lab{gpu.queue}, keys, KeyType::float32, true);
    });
}
