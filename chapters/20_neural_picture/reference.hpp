// The same work in plain C++ and double precision, and the checks that rest on it.
#pragma once

#include <steps/verify.hpp>

#include "network.hpp"

namespace neural_picture {

/// One step of training, as a device did it.
struct Record {
    std::size_t first = 0;
    float rate = 0;
    Snapshot before;
    Snapshot after;
};

/// Trains a new network twice, so that Adam's averages are not 0, and records the second step.
/// Its batch starts near the last row, and so goes on with the first.
template <class AnyNetwork>
Record record_step(AnyNetwork& network, const Problem& problem) {
    Record record{problem.pixels() - 1 - problem.sizes.batch / 2 % problem.pixels(), 0.01F, {}, {}};
    network.train(0, record.rate);
    record.before = network.download();
    network.train(record.first, record.rate);
    record.after = network.download();
    return record;
}

/// Compares one part of a step with the CPU. Each starts from the device's own inputs to that part,
/// so that a mistake fails one check, and not all that follow.
struct StepCheck {
    const char* name;
    steps::Check (*check)(const Problem&, const Record&);
};

std::vector<StepCheck> step_checks();

/// The first of those checks that fails, if any does.
steps::Check check_step(const Problem& problem, const Record& record);

/// Checks the whole table of waves. It takes a block of rows at a time, because as doubles the
/// largest table has 2 GB.
steps::Check check_waves(const Problem& problem, const Network& network);

/// Checks the colours that `network` paints: of every row, or of 4096 in a larger picture.
steps::Check check_painting(const Problem& problem, Network& network);

/// The gradient of the loss for one of the weights before the recorded step, by finite differences.
double measure_gradient(const Problem& problem, const Record& record, std::size_t layer,
                        std::size_t weight);

}  // namespace neural_picture
