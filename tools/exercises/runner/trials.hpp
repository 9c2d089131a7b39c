// The data of trials, and what a kernel exercise's check uses to describe its launches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runner/argument.hpp"
#include "runner/target.hpp"
#include "runner/trial_random.hpp"

namespace exercises {

/// The size of a matrix or a picture.
struct Shape {
    std::size_t rows;
    std::size_t cols;

    std::size_t count() const { return rows * cols; }
};

/// The names of trials: "37 elements", "5 rows and 7 columns".
std::string label(std::size_t count);
std::string label(Shape shape);

enum class Where : std::uint8_t { simulator, real_device };

/// The sizes and the random numbers of one check.
class TrialData {
public:
    explicit TrialData(Where where) : where_{where} {}

    TrialRandom random;

    /// More elements than 16 bits can count. The search for races and costs is slow, and gets
    /// `on_simulator` instead.
    std::size_t large(std::size_t on_simulator = 203) const {
        return where_ == Where::simulator ? on_simulator : 70'001;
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

private:
    Where where_;
};

/// One launch of a kernel answer.
struct Launch {
    std::string label;
    cl::NDRange global;  ///< Rounded up to whole groups for you.
    cl::NDRange group;
    std::vector<Argument> arguments;
    std::optional<Target> target;  ///< If given, the simulator's counts are held against it.
    std::optional<TimeTarget> time;

    /// Trials::plan leaves the range empty, for the answer to choose.
    bool is_planned() const { return global.dimensions() == 0; }
};

/// A trial of a design exercise: the arguments of the answer's `plan`, which chooses the launches.
struct Problem {
    std::string label;
    std::vector<Argument> arguments;
    std::optional<TimeTarget> time;  ///< If given, at least one input must be varied().
};

/// How a kernel answer is built and run. The functions of Trials explain each.
struct Conditions {
    bool device_enqueue = false;
    bool sub_groups = false;
    std::size_t sub_group_size = 0;  ///< 0 leaves it to the device.
    bool reversed = false;
    bool interleaved = false;
    bool queue_is_full = false;
    std::map<std::string, std::size_t> macros;

    bool needs_simulator() const { return interleaved || queue_is_full || !macros.empty(); }
    bool operator==(const Conditions&) const = default;
};

/// A kernel exercise's trials. It needs no device: it only hands each launch to a receiver.
class Trials : public TrialData {
public:
    using Receiver = std::function<void(const Launch&, const Conditions&)>;

    Trials(Where where, Receiver receiver) : TrialData{where}, receiver_{std::move(receiver)} {}

    /// Has the answer launched, and its outputs compared. With a target, or with 64 work-items or
    /// more and an element for each, they must also share the work.
    void launch(const Launch& launch) const { receiver_(launch, conditions_); }

    /// Has the answer's plan carried out, and its outputs compared. The simulator runs all of it,
    /// so use no large(), lengths() or shapes().
    void plan(const Problem& problem) const;

    /// From now on, the work-items that a device starts first get the highest ids. Devices tend to
    /// start with id 0, which hides an answer that relies on it.
    void reverse_order() { conditions_.reversed = true; }

    /// From now on, the simulator's work-items take turns at each atomic, so that a rival can
    /// write between two atomics of one work-item. A real device leaves these trials out.
    void interleave() { conditions_.interleaved = true; }

    /// From now on, the answer is built with this macro. A real device leaves these trials out.
    void define(const std::string& name, std::size_t value) { conditions_.macros[name] = value; }

    /// From now on, every enqueue_kernel is refused. A real device leaves these trials out.
    void fill_device_queue() { conditions_.queue_is_full = true; }

    /// Gives the answer a default device queue, and OpenCL C 2.0. Call it before launch().
    void allow_device_enqueue() { conditions_.device_enqueue = true; }

    /// Gives it sub-groups, in work-groups of one dimension. Call it before launch().
    void allow_sub_groups() { conditions_.sub_groups = true; }

    /// From now on, sub-groups have `lanes` work-items. A real device that cannot be asked for
    /// that leaves these trials out.
    void choose_sub_group_size(std::size_t lanes) { conditions_.sub_group_size = lanes; }

private:
    Receiver receiver_;
    Conditions conditions_;
};

}  // namespace exercises
