// From an answer's text to a verdict.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "checker/catalog.hpp"
#include "shared/outcome.hpp"
#include "simulator/link/service.hpp"

namespace exercises {

/// How the trials on the simulator ended, and the inspector's report on one of them.
struct Inspection {
    Outcome outcome;    ///< Solved unless there is a fault, whatever the costs.
    std::string trial;  ///< Its label. This and the rest are empty if no kernel ran.
    std::string text;
    std::string csv;
    std::string page;
};

/// It starts the simulator's service when that is first needed, and keeps it, so that Clang stays
/// warm. The first two functions throw steps::Unsupported if this machine lacks the simulator.
class Judge {
public:
    /// `device` is the real one, as `--device` takes it.
    explicit Judge(std::string device) : device_{std::move(device)} {}

    /// Tries `text`, which came from `file`, on the simulator and on the real device.
    Outcome check(const Exercise& exercise, const fs::path& file, const std::string& text);

    /// Tries it on the simulator only.
    Inspection inspect(const Exercise& exercise, const fs::path& file, const std::string& text,
                       bool wants_page);

    /// After a check, makes the next one quick, even if this one did not have to start Clang.
    void warm_up() const;

private:
    /// Sends a verb of service.ts with its fields.
    std::vector<std::string> ask(const std::vector<std::string_view>& request) const;

    void hand_in(const Exercise& exercise, const Answer& answer, const Mailbox& mailbox,
                 std::string_view purpose);
    std::vector<std::string> on_real_device(const Mailbox& mailbox) const;
    Outcome simulate_kernel() const;
    Outcome check_kernel(const Mailbox& mailbox) const;
    Outcome check_host(const Exercise& exercise, const Mailbox& mailbox, bool simulates_only) const;

    std::string device_;
    std::unique_ptr<simulator::Service> service_;
    std::unique_ptr<simulator::Connection> connection_;
};

}  // namespace exercises
