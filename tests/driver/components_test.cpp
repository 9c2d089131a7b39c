// The components choose other kernels for a GPU than for a CPU. Here they make that choice.
#include <algorithm>

#include <steps/fast_matmul.hpp>
#include <steps/random.hpp>

#include "components/sums.hpp"
#include "driver/gpu.hpp"

using namespace steps::test;

TEST_CASE("a GPU's sum and scan and histogram are right and sound") {
    const Words chosen{"Kernel reduce_one_launch", "Kernel scan_single_pass",
                       "Kernel count_one_launch"};
    on_simulated_gpu({0, chosen}, [](Gpu& gpu) {
        const steps::Lab lab{gpu.queue};
        steps::Random random{11};
        for (const std::size_t count : {33'001, 5, 8200}) {
            check_sums(lab, random, count);
        }
        check_special_values(lab);
    });
}

TEST_CASE("a GPU's product is right and sound") {
    const Words chosen{"11_stream_k.cl", "12_thin.cl"};
    on_simulated_gpu({0, chosen}, [](Gpu& gpu) {
        const steps::Lab lab{gpu.queue};
        steps::Random random{11};
        const std::array<std::size_t, 3> sizes[] = {{33, 67, 19}, {1, 70, 90}};
        for (const auto& [m, n, k] : sizes) {
            const std::vector<float> a = random.integers<float>(m * k, -9, 9);
            const std::vector<float> b = random.integers<float>(k * n, -9, 9);
            std::vector<float> expected(m * n);
            for (std::size_t i = 0; i < m * n * k; ++i) {
                expected[i / k] += a[i / k / n * k + i % k] * b[i % k * n + i / k % n];
            }
            const cl::Buffer c = lab.output<float>(m * n);
            steps::matmul(lab, lab.upload(a), lab.upload(b), c, m, n, k);
            check_matches(steps::compare(lab.download<float>(c), expected));
        }
    });
}
