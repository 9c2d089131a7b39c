// What one start of the runner works with: an answer, a device, and a line to the service.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "internal/features.hpp"
#include "runner/trials.hpp"
#include "runner/watchdog.hpp"
#include "shared/outcome.hpp"
#include "simulator/link/connection.hpp"

namespace exercises {

/// The answer is wrong; the message says how, in whole lines.
struct Mistake : std::runtime_error {
    using runtime_error::runtime_error;
};

/// The bytes of `values`, for a request.
template <class T>
std::string_view field_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

class Session {
public:
    /// `wanted` names a real device, as `--device` does.
    Session(Where chosen, const std::string& wanted, Mailbox files, Watchdog& guard);

    const Where where;
    const Mailbox mailbox;
    Watchdog& watchdog;
    const Answer answer;
    const cl::Device device;
    const std::string device_name;  ///< Kept, since a pretend machine hides the device.

    /// Sends a verb of service.ts with its fields, and returns the text of the reply.
    std::string ask(const std::vector<std::string_view>& request) const;

    /// Starts the trial that is called `label`, which may take `seconds`.
    void begin(const std::string& label, int seconds);

    /// Throws Mistake, naming the trial, unless all `problems` are empty.
    void conclude(const std::vector<std::string>& problems, bool names_device = true) const;

    std::size_t trials() const { return trials_; }

    /// Throws steps::Unsupported unless the device has `feature`.
    void require_feature(steps::Feature feature) const;

    /// The build option for OpenCL C 2.0 or 3.0, whichever the device has.
    std::string newer_language() const;

    /// The log with advice. Throws EnvironmentError if the machine is at fault.
    std::string describe_failed_build(const cl::Program& program) const;

    /// "Right in 3 trials on" the device.
    std::string summary() const;

private:
    simulator::Connection service_;
    std::size_t trials_ = 0;
    std::string label_;
};

}  // namespace exercises
