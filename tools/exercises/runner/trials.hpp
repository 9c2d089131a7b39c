// What a check uses to put an answer on trial.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <typeinfo>
#include <vector>

#include <steps/lab.hpp>
#include <steps/random.hpp>
#include <steps/sizes.hpp>

#include "runner/access_counts.hpp"
#include "runner/argument.hpp"
#include "runner/mismatch.hpp"
#include "runner/spy.hpp"
#include "runner/watchdog.hpp"
#include "shared/outcome.hpp"

namespace exercises {

/// The answer is wrong; the message says how, in whole lines.
struct Mistake : std::runtime_error {
    using runtime_error::runtime_error;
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

/// One launch of a kernel answer.
struct Launch {
    std::string label;
    cl::NDRange global;  ///< Rounded up to whole groups for you.
    cl::NDRange group;
    std::vector<Argument> arguments;
    std::optional<Target> target;  ///< If given, Oclgrind counts the accesses against it.
};

/// One check's device and data. Buffers from upload() are for lending to a host answer.
/// Each way of running the answer throws Mistake if it is wrong.
class Trials : public steps::Lab {
public:
    /// `simulated` says that `device` is Oclgrind.
    Trials(const cl::Device& chosen, bool simulated, Mailbox mailbox, Watchdog& watchdog);

    steps::Random random{1};

    const Answer& answer() const { return answer_; }

    /// More elements than 16 bits can count. Oclgrind is slow, and gets `on_simulator` instead.
    std::size_t large(std::size_t on_simulator = 203) const {
        return simulated_ ? on_simulator : 70'001;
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

    /// Launches a kernel answer, and compares its outputs.
    void launch(const Launch& launch);

    /// Makes the default device queue, and has the answer built to use it. Call it before launch().
    void allow_device_enqueue();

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

    /// Throws Mistake with `complaint` unless `holds`.
    static void require(bool holds, const std::string& complaint);

    /// What was found right, and what was not looked at. `alone` says that Oclgrind has not run.
    std::string summary(bool alone) const;

private:
    void begin(const std::string& label, int seconds);
    void conclude(const std::string& label, const std::vector<std::string>& problems) const;
    std::string oclgrind_findings() const;
    std::vector<void*> lent_objects() const;
    Calls expect_numbers(const std::string& label, const std::function<Numbers()>& work,
                         Result result);
    Numbers run_without_kernels(const std::function<Numbers()>& work,
                                const std::vector<Bytes>& contents);
    void* load_function(const std::type_info& type);

    bool simulated_;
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
    std::size_t trials_ = 0;
    bool ran_a_kernel_ = false;
    std::string counts_;
};

}  // namespace exercises
