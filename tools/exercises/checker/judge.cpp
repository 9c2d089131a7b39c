#include "checker/judge.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/progress.hpp>

#include "checker/compile.hpp"
#include "inspect/model/simulation.hpp"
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

Pass run_pass(std::vector<std::string> command, Mode mode, const Mailbox& mailbox,
              const std::string& device) {
    command.insert(command.end(), {STEPS_RUNNER, std::to_string(static_cast<int>(mode)),
                                   mailbox.folder().string(), device});
    const Ended ended = run_process(command, mailbox.folder(), time_limit);
    const std::optional<Outcome> outcome = mailbox.take_outcome();
    return {outcome ? *outcome : explain_sudden_end(ended, mailbox.stage()), ended.output};
}

Pass simulate(Mode mode, const Mailbox& mailbox) {
    std::vector<std::string> options{"--num-threads", "1", "--max-errors", "400"};
    options.insert(options.end(), {"--log", mailbox.oclgrind_log().string()});
    if (mailbox.answer().suits_unset_search()) {
        options.emplace_back("--uninitialized");
    }
    if (mode != Mode::simulation) {
        const inspect::Simulation simulation{.oclgrind_options = options,
                                             .keeps_samples = mode == Mode::inspection};
        return run_pass(inspect::simulation_command(simulation, mailbox.folder()), mode, mailbox,
                        "");
    }
    // Without optimisation, line numbers are exact.
    options.insert(options.begin(),
                   {oclgrind_command(), "--data-races", "--build-options", "-cl-opt-disable"});
    return run_pass(options, mode, mailbox, "");
}

/// Why the inspector cannot count here, with the cure; empty if it can.
std::string why_no_counts(const Exercise& exercise) {
    if (exercise.feature) {
        return fmt::format("Oclgrind cannot run {}.\n", name_of(*exercise.feature));
    }
    if (!is_installed(oclgrind_command())) {
        return "Oclgrind is not installed. scripts/setup installs it, or says how to get it.\n";
    }
    const std::string missing = inspect::missing_for_simulation();
    return missing.empty() ? ""
                           : missing + " `scripts/run exercises` installs them, or says how.\n";
}

/// What Oclgrind does not check when it runs without the plugin.
std::string unchecked_without_plugin(const Answer& answer) {
    return fmt::format("Unchecked: how the work is shared{}.\n",
                       answer.suits_unset_search() ? "" : ", and values that were never set");
}

Outcome run_answer(const Exercise& exercise, const Mailbox& mailbox, const std::string& device) {
    const std::string no_counts = why_no_counts(exercise);
    if (exercise.needs_inspector && !no_counts.empty()) {
        return {Status::unavailable, "Only the inspector can judge this exercise. " + no_counts};
    }
    Outcome simulated{Status::unavailable, no_counts};
    if (!exercise.feature && is_installed(oclgrind_command())) {
        const Pass pass = simulate(no_counts.empty() ? Mode::counting : Mode::simulation, mailbox);
        simulated = pass.outcome;
        if (simulated.status == Status::unsolved) {
            return pass.with_output();
        }
        if (simulated.status != Status::solved) {
            simulated.message = "Oclgrind could not run it: " + trimmed(simulated.message) + '\n';
        } else if (!no_counts.empty() && !simulated.message.empty()) {
            simulated.message += unchecked_without_plugin(mailbox.answer()) + no_counts;
        }
    }

    const bool clean = simulated.status == Status::solved;
    if (!clean && exercise.needs_oclgrind) {
        return {Status::unavailable, "Only Oclgrind can judge this exercise. " + simulated.message};
    }
    Outcome outcome =
        run_pass({}, clean ? Mode::device : Mode::device_alone, mailbox, device).with_output();
    if (outcome.status == Status::solved) {
        outcome.message += simulated.message;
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

/// Puts the answer in the mailbox, ready to run. If it cannot run, returns the outcome.
std::optional<Outcome> prepare(const Exercise& exercise, const fs::path& file,
                               const std::string& text, const Mailbox& mailbox) {
    if (text.find('\0') != std::string::npos) {
        return Outcome{Status::unsolved,
                       "The file is not plain text. Save it as UTF-8, not UTF-16.\n"};
    }
    const Answer answer{exercise.name, exercise.declaration(), shown(file), text, exercise.is_host};
    require_room(mailbox);
    mailbox.put_answer(answer);
    return exercise.is_host ? compile(answer, mailbox) : std::nullopt;
}

}  // namespace

Outcome judge(const Exercise& exercise, const fs::path& file, const std::string& text,
              const std::string& device) {
    const steps::Progress progress{"Checking " + exercise.name};
    const ScratchDir scratch;
    const Mailbox mailbox{scratch.path()};
    if (exercise.feature) {
        mailbox.put_feature(*exercise.feature);
        mailbox.put_answer({.name = exercise.name});
        const Pass probe = run_pass({}, Mode::probe, mailbox, device);
        if (probe.outcome.status != Status::solved) {
            return probe.outcome;
        }
    }
    const std::optional<Outcome> failure = prepare(exercise, file, text, mailbox);
    return failure ? *failure : run_answer(exercise, mailbox, device);
}

Inspection inspect_answer(const Exercise& exercise, const fs::path& file, const std::string& text) {
    if (const std::string no_counts = why_no_counts(exercise); !no_counts.empty()) {
        return {{Status::unavailable, no_counts}};
    }
    const steps::Progress progress{"Inspecting " + exercise.name};
    const ScratchDir scratch;
    const Mailbox mailbox{scratch.path()};
    if (const std::optional<Outcome> failure = prepare(exercise, file, text, mailbox)) {
        return {*failure};
    }
    const Outcome outcome = simulate(Mode::inspection, mailbox).with_output();
    return {outcome, mailbox.take_counts()};
}

}  // namespace exercises
