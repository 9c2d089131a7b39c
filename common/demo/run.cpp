#include "demo/run.hpp"

#include "demo/guards.hpp"
#include "internal/signals.hpp"

namespace demo {

Run::Run(const steps::Options& options)
    : lab{steps::announce_device(options.device), options.kernel_dir},
      seed{options.seed},
      guards_{std::make_shared<Guards>(lab)} {
    explain_crashes();
    if (steps::is_simulator(lab.device)) {
        return;  // It finds the very line of a stray access, which a guard zone would hide from it.
    }
    lab.set_allocator([guards = guards_](std::size_t bytes, std::string_view name) {
        return guards->allocate(bytes, name);
    });
    if (steps::calibrate_event_clock(lab)) {
        fmt::print(
            "This device's event times are in ticks of 125/3 ns. The times below are corrected for "
            "that.\n");
    }
}

steps::Check Run::attempt(const std::string& label, const Test& test) {
    const steps::Progress progress{"Checking " + label};
    return guards_->watch(test);
}

bool Run::check(const std::string& label, const Test& test) {
    const steps::Check outcome = attempt(label, test);
    verdict.add(label, outcome);
    return outcome.passed;
}

double Run::time(const std::string& label, const std::function<double()>& measure) const {
    const steps::Progress progress{"Timing " + label};
    return steps::is_simulator(lab.device) ? measure() : steps::typical_ms(measure);
}

void explain_crashes() {
    steps::print_on_crash(
        "error: the program crashed. Most likely a kernel read or wrote far outside a buffer.\n"
        "To find the line, run the same command at a small size, with `build/bin/inspect --` in "
        "front of it.\n");
}

std::size_t complete_side(SizeOption given, std::size_t usual, SizeOption other,
                          std::size_t quick) {
    return given.value_or(std::min(usual, steps::divide_up(quick, other.value_or(1))));
}

}  // namespace demo
