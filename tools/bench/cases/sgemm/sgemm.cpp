// Chapter 13's ladder, beside CLBlast, cuBLAS and OpenBLAS.
#include "sgemm.hpp"

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/sizes.hpp>

#include "13_fast_matmul/fast_matmul.hpp"

namespace bench {
namespace {

using namespace fast_matmul;

/// The device's ladder, less the rungs that would keep a CPU busy for minutes.
std::vector<Rung> rungs_to_race(const cl::Device& device, const Sizes& sizes) {
    std::vector<Rung> rungs = ladder_for(device);
    if (!steps::is_gpu(device) && sizes.m * sizes.n > (std::size_t{1} << 30U) / sizes.k) {
        std::erase_if(rungs, [](const Rung& rung) { return rung.suits != Suits::cpu; });
    }
    return rungs;
}

void add_rung(Trial& trial, const sgemm::Product& product, const Rung& rung,
              const std::string& name) {
    const Multiplier multiplier{trial.lab, rung, product.sizes};
    trial.add_opencl(
        name, product.c,
        [&product, multiplier] { multiplier.enqueue(product.a, product.b, product.c); },
        [&] { return product.problem.check(trial.lab.download<float>(product.c)); });
}

void run(Trial& trial) {
    const Sizes sizes{trial.size.at(0), trial.size.at(1), trial.size.at(2)};
    const std::vector<Rung> rungs = rungs_to_race(trial.lab.device, sizes);
    for (const Rung& rung : rungs) {
        steps::require_room(trial.lab.device, buffer_bytes(rung, trial.lab.device, sizes));
    }

    // The tolerance on fractions is tight enough to fail a contender that is not true fp32.
    const Problem problem{sizes, Values::fractions, trial.seed};
    const sgemm::Product product{sizes, problem, trial.lab.upload(problem.a()),
                                 trial.lab.upload(problem.b()),
                                 trial.lab.output<float>(sizes.m * sizes.n)};

    for (const Rung& rung : rungs) {
        const std::string name = trial.name_rung(rung.name, &rung == &rungs.back());
        try {
            add_rung(trial, product, rung, name);
        } catch (const steps::Unsupported& reason) {
            trial.note_absent(name, reason.what());
        }
    }
    sgemm::add_cublas(trial, product);
    sgemm::add_clblast(trial, product);
    sgemm::add_openblas(trial, product);
    trial.race(2 * static_cast<double>(sizes.m * sizes.n) * static_cast<double>(sizes.k));
}

}  // namespace

Case sgemm_case() {
    return {.name = "sgemm",
            .form = "MxNxK",
            .unit = "GFLOP/s",
            .gpu_sizes = {{4096, 4096, 4096}, {4093, 4099, 4091}},
            .cpu_sizes = {{1024, 1024, 1024}, {2048, 2048, 2048}},
            .run = run};
}

}  // namespace bench
