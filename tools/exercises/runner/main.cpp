// The runner tries one answer on one device. Only the checker starts it:
//     exercises_runner MODE MAILBOX DEVICE
// MODE is the number of a Mode. The playground's builder starts it too, to print the trials of one
// kernel exercise:
//     exercises_runner --trials NAME FOLDER
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <steps/error.hpp>

#include "internal/kernel_cache.hpp"
#include "runner/check.hpp"
#include "runner/export.hpp"

namespace {

using namespace exercises;

Outcome probe(const cl::Device& device, steps::Feature feature, const std::string& name) {
    if (has_feature(device, feature)) {
        return {Status::solved};
    }
    throw steps::Unsupported{fmt::format(
        "It needs {}, which {} lacks.\nIntel's CPU runtime will do: run "
        "`scripts/setup --intel`, then `scripts/with-intel build/bin/exercises check {}`.",
        name_of(feature), steps::describe(device), name)};
}

Outcome run(Mode mode, const Mailbox& mailbox, const std::string& wanted, Watchdog& watchdog) {
    const bool simulated = is_simulated(mode);
    const cl::Device device =
        simulated ? steps::list_devices().front() : steps::choose_device(wanted);
    if (simulated && steps::describe(device).find("Oclgrind") == std::string::npos) {
        throw std::runtime_error{"it did not take the place of the real driver."};
    }
    const std::string name = mailbox.answer().name;
    if (mode == Mode::probe) {
        return probe(device, mailbox.feature(), name);
    }
    const std::map<std::string, Check> checks = all_checks();
    if (!checks.contains(name)) {
        throw std::runtime_error{name + " is newer than the checker: run `cmake --build build`"};
    }
    steps::require_compiler(device);
    // Never destroyed: after a mistake, releasing an object can crash or wait for ever.
    Trials& trials = *new Trials{device, mode, mailbox, watchdog};
    try {
        checks.at(name)(trials);
    } catch (const TooCostly& cost) {
        // An inspection is there to show costs, and fails only for a fault.
        return {mode == Mode::inspection ? Status::solved : Status::unsolved, cost.what()};
    }
    return {Status::solved, trials.summary()};
}

Outcome outcome_of_exception() {
    try {
        throw;
    } catch (const Mistake& mistake) {
        return {Status::unsolved, mistake.what()};
    } catch (const steps::Unsupported& missing) {
        return {Status::unavailable, missing.what() + std::string{"\n"}};
    } catch (const cl::Error& error) {
        return {Status::machine_failed, describe_failed_call(error.what(), error.err())};
    } catch (const std::exception& error) {
        return {Status::machine_failed, error.what()};
    }
}

/// A watchdog's thread outlives its owner, so this ends the process itself.
[[noreturn]] void print_trials(const std::string& name, const Mailbox& mailbox) {
    Watchdog watchdog{mailbox};
    try {
        if (!all_checks().contains(name)) {
            throw std::runtime_error{"no exercise is called " + name};
        }
        mailbox.put_answer({.name = name});
        export_trials(steps::choose_device(""), mailbox, watchdog);
    } catch (...) {
        fmt::print(stderr, "error: {}\n", outcome_of_exception().message);
        std::_Exit(static_cast<int>(Status::machine_failed));
    }
    std::_Exit(0);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) {
        std::fputs("error: this is a part of the exercise checker; run build/bin/exercises\n",
                   stderr);
        return steps::exit_bad_input;
    }
    std::setvbuf(stdout, nullptr, _IONBF, 0);  // What an answer prints must survive its crash.
    if (std::string_view{argv[1]} == "--trials") {
        print_trials(argv[2], Mailbox{argv[3]});
    }
    const Mailbox mailbox{argv[2]};
    Watchdog watchdog{mailbox};
    try {
        watchdog.finish(run(static_cast<Mode>(std::stoi(argv[1])), mailbox, argv[3], watchdog));
    } catch (...) {
        watchdog.finish(outcome_of_exception());
    }
}
