#include "runner/session.hpp"

#include <fmt/format.h>
#include <steps/build_log.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/system.hpp>

#include "internal/kernel_cache.hpp"

namespace exercises {
namespace {

cl::Device simulated_gpu() {
    for (const cl::Device& device : steps::list_devices()) {
        if (device.getInfo<CL_DEVICE_NAME>() == "Simulated GPU") {
            return device;
        }
    }
    throw steps::Unsupported{
        "The OpenCL loader did not load the simulated GPU, which host exercises run on.\n\"The "
        "simulator\" in docs/setup.md says which loader does."};
}

std::string service_socket() {
    return steps::environment_variable(simulator::socket_variable);
}

}  // namespace

Session::Session(Where chosen, const std::string& wanted, Mailbox files, Watchdog& guard)
    : where{chosen},
      mailbox{std::move(files)},
      watchdog{guard},
      answer{mailbox.answer()},
      device{where == Where::simulator ? simulated_gpu() : steps::choose_device(wanted)},
      device_name{where == Where::simulator ? "the simulator" : steps::describe(device)},
      service_{service_socket()} {
    steps::require_compiler(device);
    if (where == Where::simulator) {
        watchdog.excuse_simulator(service_socket());
    }
}

std::string Session::ask(const std::vector<std::string_view>& request) const {
    return service_.ask(request).at(0);
}

void Session::begin(const std::string& label, int seconds) {
    ++trials_;
    label_ = label;
    watchdog.begin("in the trial with " + label, seconds);
}

void Session::conclude(const std::vector<std::string>& problems, bool names_device) const {
    std::string message;
    for (const std::string& problem : problems) {
        message += problem.empty() ? "" : '\n' + trimmed(problem) + '\n';
    }
    if (!message.empty()) {
        throw Mistake{fmt::format("The trial with {} failed{}.\n{}", label_,
                                  names_device ? " on " + device_name : "", message)};
    }
}

void Session::require_feature(steps::Feature feature) const {
    if (!has_feature(device, feature)) {
        throw steps::Unsupported{fmt::format(
            "It needs {}, which {} lacks.\nIntel's CPU runtime has it: run `scripts/setup "
            "--intel`, then `scripts/with-intel build/bin/exercises check {}`.",
            name_of(feature), steps::describe(device), answer.name)};
    }
}

std::string Session::newer_language() const {
    return fmt::format(" -cl-std=CL{}.0", steps::device_version(device).major_number);
}

std::string Session::describe_failed_build(const cl::Program& program) const {
    std::string log;
    for (const auto& [built_for, text] : program.getBuildInfo<CL_PROGRAM_BUILD_LOG>()) {
        log += steps::locate_in_files(text, {{answer.file, answer.text}});
    }
    steps::require_compiler(device, log);
    return ask({"does-not-compile", log});
}

std::string Session::summary() const {
    if (trials_ == 0) {
        throw std::logic_error{"the check of " + answer.name + " never ran the answer"};
    }
    return fmt::format("Right in {} trial{} on {}.\n", trials_, trials_ == 1 ? "" : "s",
                       device_name);
}

}  // namespace exercises
