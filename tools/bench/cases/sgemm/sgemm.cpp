// steps::matmul and chapter 13's ladder, beside CLBlast, cuBLAS and OpenBLAS.
#include "sgemm.hpp"

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/fast_matmul.hpp>
#include <steps/sizes.hpp>

#include "13_fast_matmul/fast_matmul.hpp"

namespace bench {
namespace {

using namespace fast_matmul;

/// `others`, and a square for each of `sides`.
std::vector<Size> with_squares(const std::vector<std::size_t>& sides, std::vector<Size> others) {
    for (const std::size_t side : sides) {
        others.push_back({side, side, side});
    }
    return others;
}

std::vector<Size> gpu_sweep() {
    return with_squares({256, 450, 512, 700, 900, 1000, 1024, 1201, 1536, 2048, 2300, 3000, 5000},
                        {{1, 4096, 4096},
                         {3, 5000, 3000},
                         {16, 4096, 4096},
                         {27, 2500, 7001},
                         {64, 4096, 4096},
                         {130, 6000, 1100},
                         {5000, 1, 3000},
                         {6001, 7, 2500},
                         {3000, 24, 5000},
                         {4096, 64, 4096},
                         {10000, 300, 300},
                         {4096, 4096, 64},
                         {96, 96, 50000},
                         {256, 256, 65536},
                         {333, 1777, 2999},
                         {2048, 11008, 4096}});
}

std::vector<Size> cpu_sweep() {
    return with_squares({256, 333, 512, 700, 1000, 1536, 3000}, {{1, 2048, 2048},
                                                                 {3, 3000, 1500},
                                                                 {16, 2048, 2048},
                                                                 {27, 1100, 3001},
                                                                 {64, 2048, 2048},
                                                                 {130, 3000, 600},
                                                                 {2048, 1, 2048},
                                                                 {3001, 7, 1500},
                                                                 {1500, 24, 2500},
                                                                 {2048, 64, 2048},
                                                                 {5000, 200, 200},
                                                                 {2048, 2048, 32},
                                                                 {96, 96, 20000},
                                                                 {256, 256, 16384},
                                                                 {333, 1777, 999}});
}

/// The ladder for these sizes, less the rungs that would keep a CPU busy for minutes.
std::vector<Rung> rungs_to_race(const Trial& trial, const Sizes& sizes) {
    if (trial.rungs != Rungs::all) {
        return {};
    }
    std::vector<Rung> rungs = ladder_for(trial.lab.device, sizes);
    if (!steps::is_gpu(trial.lab.device) && sizes.m * sizes.n > (std::size_t{1} << 30U) / sizes.k) {
        std::erase_if(rungs, [](const Rung& rung) { return rung.suits != Suits::cpu; });
    }
    return rungs;
}

void run(Trial& trial) {
    const Sizes sizes{trial.size.at(0), trial.size.at(1), trial.size.at(2)};
    for (const Rung& rung : ladder_for(trial.lab.device, sizes)) {
        steps::require_room(trial.lab.device, buffer_bytes(rung, trial.lab.device, sizes));
    }

    // The tolerance on fractions is tight enough to fail a contender that is not true fp32.
    const Problem problem{sizes, Values::fractions, trial.seed};
    const sgemm::Product product{sizes, problem, trial.lab.upload(problem.a()),
                                 trial.lab.upload(problem.b()),
                                 trial.lab.output<float>(sizes.m * sizes.n)};

    const auto check = [&] { return problem.check(trial.lab.download<float>(product.c)); };
    for (const Rung& rung : rungs_to_race(trial, sizes)) {
        try {
            const Multiplier multiplier{trial.lab, rung, sizes};
            trial.add_rung(
                rung.name, false, product.c,
                [&product, multiplier] { multiplier.enqueue(product.a, product.b, product.c); },
                check);
        } catch (const steps::Unsupported& reason) {
            trial.note_absent("steps-" + rung.name, reason.what());
        }
    }
    trial.add_rung(
        "steps::matmul", true, product.c,
        [&] {
            steps::matmul(trial.lab, product.a, product.b, product.c, sizes.m, sizes.n, sizes.k);
        },
        check);
    sgemm::add_cublas(trial, product);
    sgemm::add_openblas(trial, product);
    if (trial.rungs == Rungs::all || !(trial.has("cublas") || trial.has("openblas"))) {
        sgemm::add_clblast(trial, product);  // A sweep needs only the strongest peer.
    }
    trial.race(2 * static_cast<double>(sizes.m * sizes.n) * static_cast<double>(sizes.k));
}

}  // namespace

Case sgemm_case() {
    return {.name = "sgemm",
            .form = "MxNxK",
            .unit = "GFLOP/s",
            .gpu = {.ladder = {{4096, 4096, 4096}, {4093, 4099, 4091}}, .sweep = gpu_sweep()},
            .cpu = {.ladder = {{1024, 1024, 1024}, {2048, 2048, 2048}}, .sweep = cpu_sweep()},
            .run = run};
}

}  // namespace bench
