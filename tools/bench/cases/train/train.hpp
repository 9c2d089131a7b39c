// The step of training that every contender takes.
#pragma once

#include <memory>
#include <utility>

#include "20_neural_picture/reference.hpp"
#include "trial.hpp"

namespace bench::train {

/// Enters a network, which has train() and download(). A step changes the weights, so what an
/// earlier one left behind cannot pass for its result, and the step before it serves as poison.
template <class AnyNetwork>
void add_network(Trial& trial, const std::string& name, const neural_picture::Problem& problem,
                 const std::shared_ptr<AnyNetwork>& network, const std::function<void()>& wait) {
    constexpr float rate = 0.001F;
    const std::size_t first = problem.pixels() - 1 - problem.sizes.batch / 2;
    const auto record = std::make_shared<neural_picture::Record>();
    trial.add({.name = name,
               .poison =
                   [=] {
                       network->train(0, rate);
                       *record = {first, rate, network->download(), {}};
                   },
               .run = [=] { network->train(first, rate); },
               .wait = wait,
               .check =
                   [network, record, &problem] {
                       record->after = network->download();
                       return check_step(problem, std::exchange(*record, {}));
                   }});
}

/// Enters the step with cuBLAS's products, or notes why it is absent.
void add_cublas(Trial& trial, const neural_picture::Problem& problem,
                const neural_picture::Network& ours);

}  // namespace bench::train
