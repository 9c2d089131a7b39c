#include "debugging.hpp"

#include <cstdio>

#include <fmt/format.h>

#include "host_bugs.hpp"
#include "kernel_bugs.hpp"

namespace debugging {

std::span<const Bug> bugs() {
    static constexpr Bug all[] = {
        {"typo", "a kernel that does not compile", Shows::always, typo},
        {"argument-size", "2.0 given for a float", Shows::always, argument_size},
        {"wrong-id", "a kernel that is right only at small sizes", Shows::always, wrong_id},
        {"argument-type", "2 given for a float", Shows::always, argument_type},
        {"short-read", "elements given for bytes", Shows::always, short_read},
        {"early-read", "enqueued taken for done", Shows::always, early_read},
        {"struct-layout", "float[3] on the host, float3 in the kernel", Shows::always,
         struct_layout},
        {"out-of-bounds", "a write past the end", Shows::in_guard_zone, out_of_bounds},
        {"race", "a missing barrier", Shows::sometimes, race},
        {"divergent-barrier", "a return before a barrier", Shows::unsafe_off_oclgrind,
         divergent_barrier},
    };
    return all;
}

void show_broken(Lab& lab, const Bug& bug, steps::Verdict& verdict) {
    std::fflush(stdout);  // Compilers and Oclgrind write to standard error; keep the order.
    if (bug.shows == Shows::always || (bug.shows == Shows::in_guard_zone && !lab.on_oclgrind)) {
        const steps::Check check = bug.run(lab, Code::broken);
        verdict.add("bug found", {!check.passed, check.detail});
        return;
    }
    if (bug.shows == Shows::unsafe_off_oclgrind && !lab.on_oclgrind) {
        fmt::print("      broken: not run, since it can hang a real device\n");
    } else {
        fmt::print("      broken: {}\n", bug.run(lab, Code::broken).detail);
    }
    if (!lab.on_oclgrind) {
        fmt::print("      to find it: oclgrind --data-races build/bin/07_debugging --bug {}\n",
                   bug.name);
    }
}

}  // namespace debugging
