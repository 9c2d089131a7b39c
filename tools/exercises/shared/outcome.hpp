// What the checker and the runner tell each other, through files in a scratch folder.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "inspect/model/profile.hpp"
#include "internal/features.hpp"
#include "shared/answer.hpp"
#include "shared/support.hpp"

namespace exercises {

/// What the runner is started for.
enum class Mode : std::uint8_t {
    probe,         ///< Only to ask whether the device has the mailbox's feature.
    device,        ///< The trials on the real device, after Oclgrind has run them.
    device_alone,  ///< The same, where Oclgrind could not.
    simulation,    ///< The trials on Oclgrind.
    counting,      ///< The same with the inspector's plugin, so that costs are judged too.
    inspection,    ///< The same, and the last trial's counts are left in the mailbox.
};

inline bool is_simulated(Mode mode) {
    return mode >= Mode::simulation;
}

/// What the inspector's plugin counted in one trial.
struct Counts {
    std::string trial;  ///< Its label.
    std::vector<inspect::Profile> profiles;
};

/// How a check ended. Each value is also the checker's exit code.
enum class Status { solved = 0, unsolved = 1, machine_failed = 3, unavailable = 77 };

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
    fs::path oclgrind_log() const { return folder_ / "oclgrind.log"; }

    void put_answer(const Answer& answer) const;
    Answer answer() const;

    /// What a probe asks the device for.
    void put_feature(steps::Feature feature) const;
    steps::Feature feature() const;

    /// What the runner is doing, for the message if it never finishes: "with 37 elements".
    void put_stage(const std::string& stage) const;
    std::string stage() const;

    /// Replaces the counts that were there.
    void put_counts(const Counts& counts) const;
    Counts take_counts() const;

    void put_outcome(const Outcome& outcome) const;

    /// Removes the outcome and returns it, if the runner lived to leave one.
    std::optional<Outcome> take_outcome() const;

private:
    fs::path folder_;
};

}  // namespace exercises
