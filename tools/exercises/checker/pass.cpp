#include "checker/pass.hpp"

#include <fmt/format.h>

namespace exercises {
namespace {

/// What the answer printed, less the "1 error generated." that compilers in drivers add.
std::string printed(const std::string& output) {
    std::string kept;
    for (const std::string& line : lines_of(output)) {
        kept += line.ends_with(" generated.") ? "" : line + '\n';
    }
    return trimmed(kept).empty() ? "" : "It printed:\n" + excerpt(kept, 20) + '\n';
}

Outcome explain_sudden_end(const Ended& ended, const std::string& stage) {
    if (stage.empty()) {
        return {Status::machine_failed,
                "the checker's helper program ended before it ran the answer"};
    }
    if (ended.timed_out) {
        return {Status::unsolved, fmt::format("Endless loop: it was stopped {}.\n", stage)};
    }
    if (ended.signal.empty()) {
        return {Status::unsolved,
                fmt::format("It ended the program with exit code {} {}, and gave no result.\n",
                            ended.exit_code, stage)};
    }
    return {Status::unsolved,
            fmt::format("Crash: it was ended by the signal \"{}\" {}.\nThe usual causes are an "
                        "index far out of bounds, a null pointer, and an object used after its "
                        "release.\n",
                        ended.signal, stage)};
}

}  // namespace

Pass finish_pass(Process& runner, const Mailbox& mailbox, std::chrono::seconds limit) {
    const Ended ended = runner.wait(limit);
    const std::optional<Outcome> outcome = mailbox.take_outcome();
    return {outcome ? *outcome : explain_sudden_end(ended, mailbox.stage()), printed(ended.output)};
}

}  // namespace exercises
