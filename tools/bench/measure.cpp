#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <thread>

#include <steps/timing.hpp>

namespace bench {
namespace {

constexpr double batch_ms = 25;        // Long enough that one wait at the end is lost in it.
constexpr double longest_batch = 500;  // Tiny sizes would queue thousands of commands.
constexpr double slow_run_ms = 250;    // Such a run warms itself up.
constexpr double allowance_ms = 3000;  // A slow contender drops out after this long.

/// The wall clock is the only clock that OpenCL, CUDA and a CPU library all share.
double ms_per_run(const Contender& contender, int runs) {
    const double ms = steps::wall_ms([&] {
        for (int run = 0; run < runs; ++run) {
            contender.run();
        }
        contender.wait();
    });
    return ms / runs;
}

/// One contender's samples so far.
struct Samples {
    std::vector<double> ms;
    double spent_ms = 0;

    void take(const Contender& contender) {
        double estimate = ms.empty() ? ms_per_run(contender, 1) : ms.back();
        if (estimate >= slow_run_ms) {
            ms.push_back(ms.empty() ? estimate : ms_per_run(contender, 1));
        } else {
            // An untimed batch takes over the caches, and wakes the contender's threads.
            estimate = ms_per_run(contender, batch_size(estimate));
            ms.push_back(ms_per_run(contender, batch_size(estimate)));
        }
        spent_ms += ms.back();
    }

    static int batch_size(double run_ms) {
        return static_cast<int>(std::ceil(batch_ms / std::max(run_ms, batch_ms / longest_batch)));
    }
};

}  // namespace

void wait_until_idle() {
    for (int tries = 0; tries < 200; ++tries) {
        const std::clock_t before = std::clock();
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
        if (std::clock() - before < CLOCKS_PER_SEC / 2000) {
            return;
        }
    }
}

steps::Check verify(const Contender& contender) {
    contender.poison();
    contender.run();
    contender.wait();
    contender.rest();
    return contender.check();
}

std::vector<double> time_in_turns(const std::vector<Contender>& contenders, std::size_t rounds,
                                  bool share_cores) {
    std::vector<Samples> samples(contenders.size());
    for (std::size_t round = 0; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
            // Every other round goes backwards, so that none always follows the same rival.
            const std::size_t i = round % 2 == 0 ? turn : contenders.size() - 1 - turn;
            if (samples[i].spent_ms < allowance_ms) {
                if (share_cores) {
                    wait_until_idle();
                }
                samples[i].take(contenders[i]);
                contenders[i].rest();
            }
        }
    }
    std::vector<double> medians(samples.size());
    std::transform(samples.begin(), samples.end(), medians.begin(),
                   [](const Samples& taken) { return steps::median(taken.ms); });
    return medians;
}

}  // namespace bench
