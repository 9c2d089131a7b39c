// A kernel answer's trials on the real device.
#pragma once

#include <string>

#include <steps/lab.hpp>

#include "runner/plan.hpp"
#include "runner/session.hpp"
#include "runner/trials.hpp"

namespace exercises {

class KernelTrials {
public:
    explicit KernelTrials(Session& session) : session_{session}, lab_{session.device} {}

    /// Throws Mistake for wrong values or a stray write, and steps::Unsupported if the device
    /// cannot run the launch.
    void run(const Launch& launch, const Conditions& conditions);

private:
    bool can_run(const Launch& launch, const Conditions& conditions) const;
    void build(const std::string& prelude, const Conditions& conditions);
    Plan plan_of(const Launch& launch);
    void wait_for_simulator(bool even_on_cpu);
    std::string describe_output(const std::string& name, const Argument& argument,
                                const Bytes& after) const;

    Session& session_;
    steps::Lab lab_;
    std::string prelude_;  ///< The macros that the program was built with.
    cl::Program program_;
    cl::CommandQueue device_queue_;
};

}  // namespace exercises
