// steps::transpose on the simulated GPU, which also looks for races and stray accesses.
#include <array>

#include <steps/transpose.hpp>

#include "driver/gpu.hpp"

using namespace steps::test;

TEST_CASE("a GPU's transpose is right and sound at square and odd and thin shapes") {
    const Words chosen{"Kernel gpu_tiles", "Kernel gpu_few_rows", "Kernel gpu_few_cols"};
    on_simulated_gpu({0, chosen}, [](Gpu& gpu) {
        const steps::Lab lab{gpu.queue};
        const std::array<std::size_t, 2> shapes[] = {{1, 1},   {72, 65}, {63, 70}, {131, 33},
                                                     {3, 701}, {701, 3}, {32, 67}, {67, 31}};
        for (const auto& [rows, cols] : shapes) {
            Ints expected(rows * cols);
            for (std::size_t i = 0; i < expected.size(); ++i) {
                expected[i] = static_cast<cl_int>(i % rows * cols + i / rows);
            }
            const cl::Buffer output = lab.output<cl_int>(expected.size());
            steps::transpose(lab, lab.upload(counting(expected.size())), output, rows, cols);
            check_matches(steps::compare(lab.download<cl_int>(output), expected, rows));
        }
    });
}
