#include "checker/judge.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/progress.hpp>

#include "checker/compile.hpp"
#include "shared/support.hpp"
#include "support/oclgrind_log.hpp"

namespace exercises {
namespace {

/// The runner stops an endless answer itself, far sooner. This is for a runner that is stuck.
constexpr std::chrono::seconds time_limit{180};

constexpr std::size_t room_for_a_check = 4 << 20;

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
        return {Status::machine_failed, "the runner ended before it came to the answer"};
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

/// What one start of the runner came to.
struct Pass {
    Outcome outcome;
    std::string output;

    Outcome with_output() const { return {outcome.status, printed(output) + outcome.message}; }
};

Pass run_pass(std::vector<std::string> command, const std::string& mode, const Mailbox& mailbox,
              const std::string& device) {
    command.insert(command.end(), {STEPS_RUNNER, mode, mailbox.folder().string(), device});
    const Ended ended = run_process(command, mailbox.folder(), time_limit);
    const std::optional<Outcome> outcome = mailbox.take_outcome();
    return {outcome ? *outcome : explain_sudden_end(ended, mailbox.stage()), ended.output};
}

/// Without optimisation, line numbers are exact and every access in the source is counted.
Pass simulate(const Exercise& exercise, const Mailbox& mailbox) {
    std::vector<std::string> command{oclgrind_command(), "--data-races", "--num-threads", "1"};
    command.insert(command.end(),
                   {"--max-errors", "400", "--log", mailbox.oclgrind_log().string()});
    command.insert(command.end(), {"--build-options", "-cl-opt-disable"});
    if (!exercise.is_host) {
        command.emplace_back("--inst-counts");
    }
    if (has_only_plain_numbers(mailbox.answer().text)) {
        command.emplace_back("--uninitialized");
    }
    return run_pass(command, "simulator", mailbox, "");
}

Outcome run_answer(const Exercise& exercise, const Mailbox& mailbox, const std::string& device) {
    Outcome simulated{
        Status::unavailable,
        "Oclgrind is not installed; on Debian and Ubuntu, scripts/setup installs it."};
    if (exercise.needs_device_enqueue) {
        simulated.message = "Oclgrind cannot run device enqueue.";
    } else if (is_installed(oclgrind_command())) {
        const Pass pass = simulate(exercise, mailbox);
        if (pass.outcome.status == Status::unsolved) {
            return pass.with_output();
        }
        simulated = pass.outcome;
        if (simulated.status != Status::solved) {
            simulated.message = "Oclgrind could not run it: " + trimmed(simulated.message);
        }
    }

    const bool clean = simulated.status == Status::solved;
    if (!clean && exercise.needs_oclgrind) {
        return {Status::unavailable,
                "Only Oclgrind can judge this exercise. " + simulated.message + '\n'};
    }
    Outcome outcome =
        run_pass({}, clean ? "device" : "device-alone", mailbox, device).with_output();
    if (outcome.status == Status::solved) {
        outcome.message += clean ? simulated.message : simulated.message + '\n';
    }
    const bool judged = outcome.status == Status::solved || outcome.status == Status::unsolved;
    const bool ran_a_kernel = clean && !simulated.message.empty();
    if (judged && ran_a_kernel && !has_only_plain_numbers(mailbox.answer().text)) {
        outcome.message +=
            "Unchecked: values that were never set. Oclgrind cannot follow them through vectors, "
            "structs or asynchronous copies.\n";
    }
    return outcome;
}

/// On a full disk, the compiler's failure would look like the answer's, and Oclgrind's reports
/// would be lost.
void require_room(const Mailbox& mailbox) {
    const fs::path file = mailbox.folder() / "room";
    try {
        write_text(file, std::string(room_for_a_check, ' '));
    } catch (const steps::EnvironmentError& error) {
        throw steps::EnvironmentError{
            fmt::format("{}\nA check needs {} MiB for temporary files. Make room there, or set "
                        "TMPDIR to another folder. If PoCL's kernel cache is on the same disk, "
                        "set POCL_CACHE_DIR too.",
                        error.what(), room_for_a_check >> 20U)};
    }
    fs::remove(file);
}

}  // namespace

Outcome judge(const Exercise& exercise, const fs::path& file, const std::string& text,
              const std::string& device) {
    if (text.find('\0') != std::string::npos) {
        return {Status::unsolved, "The file is not plain text. Save it as UTF-8, not UTF-16.\n"};
    }
    const steps::Progress progress{"Checking " + exercise.name};
    const ScratchDir scratch;
    const Mailbox mailbox{scratch.path()};
    const Answer answer{exercise.name, exercise.declaration(), shown(file), text};
    require_room(mailbox);
    mailbox.put_answer(answer);

    if (exercise.needs_device_enqueue) {
        const Pass probe = run_pass({}, "probe", mailbox, device);
        if (probe.outcome.status != Status::solved) {
            return probe.outcome;
        }
    }
    if (exercise.is_host) {
        if (const std::optional<Outcome> failure = compile(answer, mailbox)) {
            return *failure;
        }
    }
    return run_answer(exercise, mailbox, device);
}

}  // namespace exercises
