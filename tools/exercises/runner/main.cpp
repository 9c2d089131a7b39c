// The runner tries one answer on one device. Only the checker starts it, in one of two ways:
//     exercises_runner --simulator MAILBOX
//     exercises_runner --device MAILBOX DEVICE
// The checker's service and the playground's builder have it print a kernel exercise's trials:
//     exercises_runner --trials NAME
#include <cstdio>

#include <steps/error.hpp>

#include "runner/check.hpp"
#include "runner/export.hpp"
#include "runner/kernel_trials.hpp"

namespace {

using namespace exercises;

Check check_of(const std::string& name) {
    const std::map<std::string, Check> checks = all_checks();
    if (!checks.contains(name)) {
        throw steps::EnvironmentError{name +
                                      " is newer than the checker: run `cmake --build build`"};
    }
    return checks.at(name);
}

/// Returns the summary. Nothing is destroyed: after a mistake, a release can crash or never end.
std::string run_trials(Session& session) {
    const Check check = check_of(session.answer.name);
    if (const HostCheck* host_check = std::get_if<HostCheck>(&check)) {
        HostTrials& trials = *new HostTrials{session};
        (*host_check)(trials);
        return trials.summary();
    }
    Trials trials{Where::real_device,
                  std::bind_front(&KernelTrials::run, new KernelTrials{session})};
    std::get<KernelCheck>(check)(trials);
    return session.summary();
}

Outcome outcome_of_exception() {
    try {
        throw;
    } catch (const Mistake& mistake) {
        return {Status::unsolved, mistake.what()};
    } catch (const steps::Unsupported& missing) {
        return {Status::unavailable, missing.what() + std::string{"\n"}};
    } catch (const simulator::Refused& refusal) {
        return {refusal.reason == "broken" ? Status::machine_failed : Status::refused,
                refusal.what()};
    } catch (const cl::Error& error) {
        return {Status::machine_failed, describe_failed_call(error.what(), error.err())};
    } catch (const std::exception& error) {
        return {Status::machine_failed, error.what()};
    }
}

[[noreturn]] void try_answer(Where where, const Mailbox& mailbox, const std::string& device) {
    std::setvbuf(stdout, nullptr, _IONBF, 0);  // What an answer prints must survive its crash.
    Watchdog watchdog{mailbox};
    try {
        watchdog.finish(
            {Status::solved, run_trials(*new Session{where, device, mailbox, watchdog})});
    } catch (...) {
        watchdog.finish(outcome_of_exception());
    }
}

void print_trials(const std::string& name) {
    const Check check = check_of(name);
    if (!std::holds_alternative<KernelCheck>(check)) {
        throw steps::InputError{name + " is a host exercise, whose trials cannot be printed"};
    }
    export_trials(std::get<KernelCheck>(check));
    steps::finish_output();
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const std::string job = argc >= 3 ? argv[1] : "";
        if (job == "--trials") {
            print_trials(argv[2]);
            return steps::exit_verified;
        }
        if (job == "--simulator") {
            try_answer(Where::simulator, Mailbox{argv[2]}, "");
        }
        if (job == "--device" && argc == 4) {
            try_answer(Where::real_device, Mailbox{argv[2]}, argv[3]);
        }
        throw steps::InputError{"this is a part of the exercise checker; run build/bin/exercises"};
    } catch (...) {
        return steps::report_failure();
    }
}
