#include "demo.hpp"

#include "debugging.hpp"

namespace debugging {
namespace {

/// Where a bug's result is sure to be wrong.
enum class Shows {
    always,
    if_queued,      ///< On any device that does not run its commands at once.
    in_guard_zone,  ///< Beyond the result; on a simulator, in a report.
    sometimes,      ///< Its result may be right. Only a simulator is sure to notice.
    unsafe,         ///< It can hang or crash a real device, so only a simulator runs it.
};

struct Bug {
    const char* name;
    const char* description;
    Shows shows;
    Experiment* experiment;
};

constexpr Bug bugs[] = {
    {"typo", "a kernel that does not compile", Shows::always, typo},
    {"argument-size", "the double 2.0 passed for a float", Shows::always, argument_size},
    {"wrong-id", "a kernel that is right only at small sizes", Shows::always, wrong_id},
    {"argument-type", "the int 2 passed for a float", Shows::always, argument_type},
    {"short-read", "a size in elements where OpenCL expects bytes", Shows::always, short_read},
    {"early-read", "a result used before its read has finished", Shows::if_queued, early_read},
    {"struct-layout", "float[3] on the host, float3 in the kernel", Shows::always, struct_layout},
    {"out-of-bounds", "a write past the end", Shows::in_guard_zone, out_of_bounds},
    {"race", "a missing barrier", Shows::sometimes, race},
    {"divergent-barrier", "a return before a barrier", Shows::unsafe, divergent_barrier},
};

/// Runs the broken code and prints what it shows. A bug that must show, and does not, fails.
void show_broken(demo::Run& run, const Input& input, const Bug& bug) {
    std::fflush(stdout);  // Compilers and kernels print by themselves; keep the order.
    const bool is_simulated = steps::is_simulator(run.lab.device);
    if (bug.shows == Shows::if_queued && runs_commands_at_once(run.lab.device)) {
        fmt::print("      broken: not run, since this device finishes each command at once\n");
    } else if (bug.shows == Shows::always || bug.shows == Shows::if_queued ||
               (bug.shows == Shows::in_guard_zone && !is_simulated)) {
        const steps::Check check = bug.experiment(run.lab, input, Code::broken);
        run.verdict.add("bug found", {!check.passed, check.detail});
    } else {
        const bool is_safe = is_simulated || bug.shows != Shows::unsafe;
        fmt::print("      broken: {}\n", is_safe
                                             ? bug.experiment(run.lab, input, Code::broken).detail
                                             : "not run, since it can hang a real device");
        if (!is_simulated) {
            fmt::print("      to find it: build/bin/inspect -- build/bin/07_debugging --bug {}\n",
                       bug.name);
        }
    }
}

}  // namespace

std::vector<std::string> bug_names() {
    std::vector<std::string> names{"all"};
    for (const Bug& bug : bugs) {
        names.emplace_back(bug.name);
    }
    return names;
}

void show_bugs(demo::Run& run, const std::string& wanted, bool fixed_only) {
    const Input input{run.lab, run.seed};
    for (const Bug& bug : bugs) {
        if (wanted != "all" && wanted != bug.name) {
            continue;
        }
        fmt::print("\n{}: {}\n", bug.name, bug.description);
        if (!fixed_only) {
            show_broken(run, input, bug);
        }
        run.check("fixed", [&] { return bug.experiment(run.lab, input, Code::fixed); });
    }
    fmt::print("\n");
}

}  // namespace debugging
