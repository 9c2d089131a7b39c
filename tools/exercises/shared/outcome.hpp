// What the checker and the runner tell each other, through files in a scratch folder.
#pragma once

#include <optional>
#include <string>

#include "shared/support.hpp"

namespace exercises {

/// One attempt at one exercise.
struct Answer {
    std::string name;  ///< Of the exercise, and so of the kernel or function to define.
    std::string file;  ///< The learner's file, as messages name it.
    std::string text;  ///< What that file holds.
};

/// How a check ended.
enum class Status {
    solved,
    unsolved,
    machine_failed,
    unavailable,  ///< This machine cannot check the exercise.
    refused,      ///< The simulator cannot judge this answer, though it could judge another.
};

/// A status, and what to tell the learner: whole lines, or nothing.
struct Outcome {
    Status status = Status::unsolved;
    std::string message;
};

/// The files of one check. Nothing that an answer prints, and no exit code, counts as a verdict.
class Mailbox {
public:
    explicit Mailbox(fs::path folder) : folder_{std::move(folder)} {}

    const fs::path& folder() const { return folder_; }
    fs::path compiled_answer() const { return folder_ / "answer.so"; }

    /// It exists once the simulator has passed a kernel answer.
    fs::path simulator_passed() const { return folder_ / "passed"; }

    void put_answer(const Answer& answer) const;
    Answer answer() const;

    /// What the runner is doing, for the message if it never finishes: "with 37 elements".
    void put_stage(const std::string& stage) const;
    std::string stage() const;

    void put_outcome(const Outcome& outcome) const;

    /// Removes the outcome and returns it, if the runner lived to leave one.
    std::optional<Outcome> take_outcome() const;

private:
    fs::path folder_;
};

}  // namespace exercises
