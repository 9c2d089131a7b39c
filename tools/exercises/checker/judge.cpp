#include "checker/judge.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/progress.hpp>

#include "checker/compile.hpp"
#include "checker/pass.hpp"
#include "shared/support.hpp"

namespace exercises {
namespace {

/// The runner stops an endless answer itself, far sooner. These are for a runner that is stuck.
constexpr std::chrono::seconds device_limit{300};
constexpr std::chrono::hours simulator_limit{2};

constexpr std::size_t room_for_a_check = 4 << 20;

/// On a full disk, the compiler's failure would look like the answer's.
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

/// The simulator has run every trial, so a device that lacks a feature changes no verdict.
Outcome with_real_device(const Outcome& simulated, const Pass& real) {
    switch (real.outcome.status) {
        case Status::solved:
            return {Status::solved, simulated.message + real.outcome.message};
        case Status::unavailable:
            return {Status::solved,
                    simulated.message + "Not tried on your real device. " + real.outcome.message};
        case Status::unsolved:
            return {Status::unsolved,
                    real.with_output().message +
                        "\nThe simulator passed this answer. So either the answer relies on "
                        "something that differs between devices, or this driver has a fault.\n"
                        "Try another device with --device, and see \"The result is wrong\" in "
                        "docs/troubleshooting.md.\n"};
        default:
            return real.with_output();
    }
}

Outcome explained(Outcome outcome) {
    if (outcome.status == Status::refused) {
        outcome.message = fmt::format(
            "{}\nInstalling something will not help. The answer may be right, but the checker can "
            "judge it only if you write it in another way.\n",
            trimmed(outcome.message));
    }
    return outcome;
}

}  // namespace

Outcome Judge::check(const Exercise& exercise, const fs::path& file, const std::string& text) {
    const steps::Progress progress{"Checking " + exercise.name};
    const ScratchDir scratch;
    const Mailbox mailbox{scratch.path()};
    hand_in(exercise, {exercise.name, shown(file), text}, mailbox, "check");
    return explained(exercise.is_host ? check_host(exercise, mailbox, false)
                                      : check_kernel(mailbox));
}

Inspection Judge::inspect(const Exercise& exercise, const fs::path& file, const std::string& text,
                          bool wants_page) {
    if (exercise.feature) {
        return {{Status::unavailable,
                 fmt::format("The simulator has no {}.\n", name_of(*exercise.feature))}};
    }
    const steps::Progress progress{"Inspecting " + exercise.name};
    const ScratchDir scratch;
    const Mailbox mailbox{scratch.path()};
    hand_in(exercise, {exercise.name, shown(file), text}, mailbox, wants_page ? "page" : "inspect");
    const Outcome outcome =
        explained(exercise.is_host ? check_host(exercise, mailbox, true) : simulate_kernel());
    if (outcome.status != Status::solved && outcome.status != Status::unsolved) {
        return {outcome};
    }
    const std::string faults = outcome.status == Status::solved ? "" : outcome.message;
    const std::vector<std::string> report = ask({"report", faults});
    return {outcome, report.at(0), report.at(1), report.at(2), report.at(3)};
}

void Judge::warm_up() const {
    ask({"warm-up"});
}

std::vector<std::string> Judge::ask(const std::vector<std::string_view>& request) const {
    try {
        return connection_->ask(request, [] { rest(std::chrono::milliseconds{0}); });
    } catch (const simulator::Refused& refusal) {
        if (refusal.reason == "unsupported") {
            throw steps::Unsupported{refusal.what()};
        }
        throw;
    }
}

void Judge::hand_in(const Exercise& exercise, const Answer& answer, const Mailbox& mailbox,
                    std::string_view purpose) {
    require_room(mailbox);
    if (!service_) {
        service_ = std::make_unique<simulator::Service>(STEPS_SERVICE);
        connection_ = std::make_unique<simulator::Connection>(service_->socket());
    }
    mailbox.put_answer(answer);
    ask({"answer", answer.name, answer.file, answer.text, exercise.solution(), purpose});
}

std::vector<std::string> Judge::on_real_device(const Mailbox& mailbox) const {
    return {"env",
            fmt::format("{}={}", simulator::socket_variable, service_->socket()),
            STEPS_RUNNER,
            "--device",
            mailbox.folder().string(),
            device_};
}

Outcome Judge::simulate_kernel() const {
    const std::vector<std::string> verdict = ask({"kernel", STEPS_RUNNER});
    const Status other = verdict.at(0) == "refused" ? Status::refused : Status::unsolved;
    return {verdict.at(0) == "pass" ? Status::solved : other, verdict.at(1)};
}

/// The two run side by side. The simulator explains more, so its verdict comes first.
Outcome Judge::check_kernel(const Mailbox& mailbox) const {
    Process runner{on_real_device(mailbox), mailbox.folder()};
    Outcome simulated = simulate_kernel();
    if (simulated.status != Status::solved) {
        return simulated;
    }
    write_text(mailbox.simulator_passed(), "");
    return with_real_device(simulated, finish_pass(runner, mailbox, device_limit));
}

Outcome Judge::check_host(const Exercise& exercise, const Mailbox& mailbox,
                          bool simulates_only) const {
    try {
        if (!exercise.feature) {
            simulator::require_driver();
        }
    } catch (const steps::Unsupported& missing) {
        return {Status::unavailable, missing.what() + std::string{"\n"}};
    }
    const std::optional<Outcome> failure =
        compile(mailbox, [&](std::string_view verb, std::string_view field) {
            return ask({verb, field}).at(0);
        });
    const auto run = [&](const std::vector<std::string>& command, std::chrono::seconds limit) {
        Process runner{command, mailbox.folder()};
        return finish_pass(runner, mailbox, limit);
    };
    const std::vector<std::string> on_simulator =
        service_->on_simulated_gpu({STEPS_RUNNER, "--simulator", mailbox.folder().string()});
    const Pass first = exercise.feature ? run(on_real_device(mailbox), device_limit)
                                        : run(on_simulator, simulator_limit);
    // Even a right answer does not compile if this build's headers lack what the exercise needs.
    if (failure && first.outcome.status != Status::unavailable) {
        return *failure;
    }
    if (first.outcome.status != Status::solved || exercise.feature || simulates_only) {
        return first.with_output();
    }
    return with_real_device(first.with_output(), run(on_real_device(mailbox), device_limit));
}

}  // namespace exercises
