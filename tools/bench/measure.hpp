// The one way in which every implementation is verified and timed.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <steps/verify.hpp>

namespace bench {

/// One implementation, with its inputs already where it computes. Contenders may share an output.
struct Contender {
    std::string name;                     ///< `steps` for our best, `copy` for a device copy.
    std::function<void()> poison;         ///< Spoils the output.
    std::function<void()> run;            ///< Starts the whole job. It need not wait.
    std::function<void()> wait = [] {};   ///< Returns once all that `run` started is done.
    std::function<void()> rest = [] {};   ///< Returns once its threads in other processes sleep.
    std::function<steps::Check()> check;  ///< Reads the output, and compares it with a reference.
    double work = 0;                      ///< Bytes or operations, if they are not the trial's.
};

/// A library's threads may spin for some tenths of a second after its last call. They would take
/// cores from the next contender, so this returns once the process uses no more processor time.
void wait_until_idle();

/// Poisons the output, runs once and checks.
steps::Check verify(const Contender& contender);

/// The median milliseconds for one run of each contender. They take turns for up to `rounds`
/// rounds, so that a change of clock speed or load falls on them all. If they `share_cores`, each
/// starts only once the threads of the one before are asleep.
std::vector<double> time_in_turns(const std::vector<Contender>& contenders, std::size_t rounds,
                                  bool share_cores);

}  // namespace bench
