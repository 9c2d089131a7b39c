// What kernel trials and host trials share.
#include "runner/trials.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>

#include "support/oclgrind_log.hpp"

namespace exercises {

std::string label(std::size_t count) {
    return fmt::format("{} element{}", count, count == 1 ? "" : "s");
}

std::string label(Shape shape) {
    return fmt::format("{} row{} and {} column{}", shape.rows, shape.rows == 1 ? "" : "s",
                       shape.cols, shape.cols == 1 ? "" : "s");
}

Trials::Trials(const cl::Device& chosen, Mode mode, Mailbox mailbox, Watchdog& watchdog)
    : Lab{chosen},
      mode_{mode},
      device_name_{is_simulated(mode) ? "Oclgrind, the simulator" : steps::describe(device)},
      mailbox_{std::move(mailbox)},
      watchdog_{watchdog},
      answer_{mailbox_.answer()} {
    set_allocator([this](std::size_t bytes, std::string_view /*name*/) {
        return lent_buffers_.emplace_back(context, CL_MEM_READ_WRITE, bytes);
    });
}

std::vector<std::size_t> Trials::lengths() const {
    return {37, 1, 2, 20, 47, 64, large()};
}

std::vector<Shape> Trials::shapes() const {
    std::vector<Shape> all{{5, 7}, {1, 1}, {1, 9}, {9, 1}, {8, 8}, {4, 12}, {11, 19}};
    if (!is_simulated(mode_)) {
        all.insert(all.end(), {{263, 257}, {2, large()}, {large(), 2}});
    }
    return all;
}

void Trials::require(bool holds, const std::string& complaint) {
    if (!holds) {
        throw Mistake{complaint + '\n'};
    }
}

std::string Trials::summary() const {
    if (trials_ == 0) {
        throw std::logic_error{"the check of " + answer_.name + " never ran the answer"};
    }
    if (is_simulated(mode_) && !ran_a_kernel_) {
        return "";
    }
    if (counts_costs() && !judged_sharing_) {
        throw std::logic_error{"no trial of " + answer_.name + " is large enough to be parallel"};
    }
    if (is_simulated(mode_)) {
        return "Oclgrind found no bad address, race or divergent barrier.\n" + costs_;
    }
    std::string text =
        fmt::format("Right in {} trial{} on {}.\n", trials_, trials_ == 1 ? "" : "s", device_name_);
    if (mode_ == Mode::device_alone && ran_a_kernel_) {
        text += kernel_() != nullptr
                    ? "Guard zones saw no write near the buffers. Unchecked: reads out of bounds, "
                      "data races and barriers.\n"
                    : "Unchecked: reads and writes out of bounds, data races and barriers.\n";
        text += "Also unchecked: values that were never set, and how the work is shared.\n";
    }
    return text;
}

void Trials::begin(const std::string& label, int seconds) {
    ++trials_;
    label_ = label;
    watchdog_.begin("in the trial with " + label + (is_simulated(mode_) ? " on Oclgrind" : ""),
                    seconds);
}

void Trials::conclude(const std::vector<std::string>& problems) const {
    std::string message;
    for (const std::string& problem : problems) {
        message += problem.empty() ? "" : '\n' + trimmed(problem) + '\n';
    }
    if (!message.empty()) {
        const std::string where = ran_a_kernel_ ? " on " + device_name_ : "";
        throw Mistake{fmt::format("The trial with {} failed{}.\n{}", label_, where, message)};
    }
}

std::string Trials::oclgrind_findings() const {
    // A host answer may launch a kernel that is not in the learner's file.
    const auto quote = [&](const LoggedLine& line) {
        const std::string own = answer_.quote(line.number);
        return own.find(trimmed(line.text).substr(0, 60)) != std::string::npos
                   ? own
                   : excerpt("in the kernel: " + trimmed(line.text), 1);
    };
    // Where Oclgrind follows unset values, an answer may read one and then discard it.
    const UnsetReads unset = answer_.suits_unset_search() ? UnsetReads::ignore : UnsetReads::report;
    return is_simulated(mode_)
               ? explain_oclgrind_log(mailbox_.oclgrind_log(), quote, answer_.text, unset)
               : "";
}

}  // namespace exercises
