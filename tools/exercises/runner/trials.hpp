// What a check uses to put an answer on trial.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>

#include <steps/lab.hpp>
#include <steps/sizes.hpp>

#include "inspect/report/kernel.hpp"
#include "runner/argument.hpp"
#include "runner/mismatch.hpp"
#include "runner/spy.hpp"
#include "runner/target.hpp"
#include "runner/trial_random.hpp"
#include "runner/watchdog.hpp"
#include "shared/outcome.hpp"

namespace exercises {

/// The answer is wrong; the message says how, in whole lines.
struct Mistake : std::runtime_error {
    using runtime_error::runtime_error;
};

/// The values are right, but the answer is not parallel or misses its target.
struct TooCostly : Mistake {
    using Mistake::Mistake;
};

/// The size of a matrix or a picture.
struct Shape {
    std::size_t rows;
    std::size_t cols;

    std::size_t count() const { return rows * cols; }
};

/// The names of trials: "37 elements", "5 rows and 7 columns".
std::string label(std::size_t count);
std::string label(Shape shape);

/// What an answer's text must hold, for a mistake that no trial can show.
struct TextRule {
    std::string pattern;  ///< A regular expression, as in JavaScript. It does not see comments.
    std::string complaint;
};

/// One launch of a kernel answer.
struct Launch {
    std::string label;
    cl::NDRange global;  ///< Rounded up to whole groups for you.
    cl::NDRange group;
    std::vector<Argument> arguments;
    std::optional<Target> target;  ///< If given, the inspector's counts are held against it.
    std::vector<TextRule> rules;   ///< Looked at once the values are right.
};

/// One check's device and data. Buffers from upload() are for lending to a host answer.
/// Each way of running the answer throws Mistake if it is wrong.
class Trials : public steps::Lab {
public:
    Trials(const cl::Device& chosen, Mode mode, Mailbox mailbox, Watchdog& watchdog);

    TrialRandom random;

    const Answer& answer() const { return answer_; }

    /// More elements than 16 bits can count. Oclgrind is slow, and gets `on_simulator` instead.
    std::size_t large(std::size_t on_simulator = 203) const {
        return is_simulated(mode_) ? on_simulator : 70'001;
    }

    /// Awkward sizes: multiples of a vector and of a group, one more, one less, and large ones. The
    /// first is small enough to show.
    std::vector<std::size_t> lengths() const;
    std::vector<Shape> shapes() const;

    /// For host code, whose every trial may build a program.
    std::vector<std::size_t> few_lengths() const { return {37, 1, large()}; }

    /// Small whole numbers, which are easy to check by eye and exact even as floats.
    template <class T>
    std::vector<T> digits(std::size_t count) {
        return random.integers<T>(count, std::is_signed_v<T> ? -9 : 1, 9);
    }

    /// Whole numbers from `low` to `high`. For a large trial both are 10,000 times as large, so
    /// that a variable of 16 bits overflows.
    template <class T>
    std::vector<T> numbers(std::size_t count, std::int64_t low = std::is_signed_v<T> ? -9 : 1,
                           std::int64_t high = 9) {
        const std::int64_t scale = count > 65'536 ? 10'000 : 1;
        return random.integers<T>(count, low * scale, high * scale);
    }

    /// Launches a kernel answer, and compares its outputs. With a target, or with 64 work-items or
    /// more and an element for each, they must also share the work.
    void launch(const Launch& launch);

    /// From now on, launch() runs nothing, and hands each launch to `receiver`.
    using Receiver = std::function<void(const Launch& launch, bool reversed)>;
    void divert(Receiver receiver) { receiver_ = std::move(receiver); }

    /// From now on, the work-items that a device starts first get the highest ids. Devices tend to
    /// start with id 0, which hides an answer that relies on it.
    void reverse_order();

    /// Makes the default device queue, and has the answer built to use it. Call it before launch().
    void allow_device_enqueue();

    /// Has kernels built as OpenCL C 2.0 or 3.0, whichever the device has. Call it first.
    void allow_newer_language();

    /// Likewise, for kernels with sub-groups, in work-groups of one dimension.
    void allow_sub_groups();

    /// From now on, sub-groups have `lanes` work-items. False if that cannot be asked for here.
    bool choose_sub_group_size(std::size_t lanes);

    /// Builds a program, or one kernel of it, to hand to a host answer.
    cl::Program build_program(const std::string& source);
    cl::Kernel build_kernel(const std::string& source, const char* name);

    /// A host answer's function, which must have the type `Signature`.
    template <class Signature>
    Signature* function() {
        return reinterpret_cast<Signature*>(load_function(typeid(Signature)));
    }

    /// Runs `work`, which calls a host answer and returns what is wrong with its result, or "".
    /// Failed calls, reads that nothing waited for, and leaks are mistakes too. So is a buffer of
    /// fewer than `elements` for a kernel that the check supplied.
    Calls attempt(const std::string& label, const std::function<std::string()>& work,
                  std::size_t elements = 0);

    /// An attempt in which `work` must return `expected`, and must have got it from the device.
    /// For 200 elements or more, its work-items must share the work.
    template <class Work, class T>
    Calls expect(const std::string& label, Work work, const std::vector<T>& expected,
                 std::size_t cols = 0) {
        const auto as_numbers = [&] {
            const std::vector<T> got = work();
            return Numbers(got.begin(), got.end());
        };
        const Numbers poison(expected.size(), static_cast<double>(steps::poison_value<T>()));
        return expect_numbers(
            label, as_numbers,
            {"the result", {}, Numbers(expected.begin(), expected.end()), poison, cols});
    }

    /// Holds the kernels of the last attempt to `target`, where the inspector has counted them.
    void require_target(const Target& target);

    /// Says that the last attempt had `elements` to work on, which its work-items must share.
    void require_shared_work(std::size_t elements, double unevenness = Target{}.unevenness);

    /// Throws Mistake with `complaint` unless `holds`.
    static void require(bool holds, const std::string& complaint);

    /// What was found right, and what was not looked at.
    std::string summary() const;

private:
    bool counts_costs() const { return mode_ == Mode::counting || mode_ == Mode::inspection; }
    void begin(const std::string& label, int seconds);
    void conclude(const std::vector<std::string>& problems) const;
    void take_counts();
    void require_no_repeats() const;
    void refuse_for(const std::string& reason) const;
    std::string oclgrind_findings() const;
    std::vector<void*> lent_objects() const;
    Calls expect_numbers(const std::string& label, const std::function<Numbers()>& work,
                         Result result);
    Numbers run_without_kernels(const std::function<Numbers()>& work,
                                const std::vector<Bytes>& contents);
    void* load_function(const std::type_info& type);

    Mode mode_;
    std::string device_name_;  ///< Kept, since a pretend machine hides the real device.
    Mailbox mailbox_;
    Watchdog& watchdog_;
    Answer answer_;
    cl::Kernel kernel_;
    std::vector<cl::Program> lent_programs_;
    std::vector<cl::Kernel> lent_kernels_;
    std::vector<cl::Buffer> lent_buffers_;
    cl::CommandQueue device_queue_;
    std::string build_options_ = "-cl-kernel-arg-info";
    Receiver receiver_;
    bool reversed_ = false;
    std::string prelude_;  ///< Macros that stand before a kernel answer.
    std::size_t trials_ = 0;
    bool ran_a_kernel_ = false;
    std::string label_;                     ///< Of the last trial.
    std::vector<inspect::Kernel> counted_;  ///< What that trial launched.
    bool judged_sharing_ = false;
    std::string costs_;
};

}  // namespace exercises
