#include "demo.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include <steps/device.hpp>

#include "demo/ladder.hpp"
#include "demo/pictures/frames.hpp"
#include "radix_sort.hpp"
#include "tuned/sorts.hpp"
#include "wheel.hpp"

namespace radix_sort {
namespace {

using Words = std::vector<cl_uint>;
using Watch = std::function<void(const Words& keys, const Words& values)>;
using steps::KeyType;

/// Keys and values on the device, and what sorting them must give.
class Job {
public:
    template <class Key>
    Job(const steps::Lab& lab, const std::vector<Key>& keys, const Words& values, KeyType type)
        : lab_{lab},
          unsorted_keys_{lab.upload(keys, "unsorted keys")},
          unsorted_values_{lab.upload(values, "unsorted values")},
          data_{lab.allocate<Key>(keys.size(), "keys"),
                lab.allocate<cl_uint>(keys.size(), "values"), 1, static_cast<cl_uint>(keys.size()),
                type} {
        const steps::Progress progress{"Sorting on the CPU"};
        Words order(keys.size());
        std::iota(order.begin(), order.end(), 0);
        // Ties go by index, so this is a stable sort.
        std::sort(order.begin(), order.end(), [&](cl_uint a, cl_uint b) {
            return std::pair{keys[a], a} < std::pair{keys[b], b};
        });
        for (const cl_uint i : order) {
            sorted_keys_.push_back(std::bit_cast<cl_uint>(keys[i]));
            sorted_values_.push_back(values[i]);
        }
    }

    steps::Check check(const tuned::Rung& rung) const {
        unsort();
        rung.sort(lab_, data_);
        return compare();
    }

    /// Checks the lesson's sort, and shows `watch` the keys and the values after each pass.
    steps::Check check_stages(const Watch& watch = {}) const {
        unsort();
        sort_staged(lab_, data_, [&] {
            if (watch) {
                watch(lab_.download<cl_uint>(data_.keys), lab_.download<cl_uint>(data_.values));
            }
        });
        return compare();
    }

    /// By the wall clock, since a sort is many commands.
    double ms(const tuned::Rung& rung) const {
        unsort();
        lab_.queue.finish();
        return steps::wall_ms([&] {
            rung.sort(lab_, data_);
            lab_.queue.finish();
        });
    }

private:
    /// A sort works in place, so each starts from a new copy.
    void unsort() const {
        const std::size_t bytes = steps::size_in_bytes(sorted_keys_);
        lab_.queue.enqueueCopyBuffer(unsorted_keys_, data_.keys, 0, 0, bytes);
        lab_.queue.enqueueCopyBuffer(unsorted_values_, data_.values, 0, 0, bytes);
    }

    steps::Check compare() const {
        const steps::Check keys = steps::compare(lab_.download<cl_uint>(data_.keys), sorted_keys_);
        if (!keys.passed) {
            return {false, "among the keys, " + keys.detail};
        }
        return steps::compare(lab_.download<cl_uint>(data_.values), sorted_values_);
    }

    steps::Lab lab_;
    cl::Buffer unsorted_keys_;
    cl::Buffer unsorted_values_;
    Data data_;
    Words sorted_keys_;
    Words sorted_values_;
};

}  // namespace

void worked_example(demo::Run& run) {
    const Words keys{0x31, 0x12, 0x23, 0x11, 0x32, 0x12, 0x21, 0x13};
    const Words letters{'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'};
    const auto show = [](std::string_view label, const Words& numbers, const Words& values) {
        fmt::print("{:<12}", label);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const bool is_letter = values[i] >= 'a' && values[i] <= 'z';
            fmt::print("  {:x} {}", numbers[i], is_letter ? static_cast<char>(values[i]) : '?');
        }
        fmt::print("\n");
    };
    fmt::print("\n");
    show("key, value", keys, letters);

    const Job job{run.lab, keys, letters, KeyType::uint32};
    int pass = 0;
    job.check_stages([&](const Words& keys_now, const Words& values_now) {
        if (++pass <= 2) {  // The other six digits are all 0.
            show(fmt::format("pass {}", pass), keys_now, values_now);
        }
    });
    fmt::print("\n");
    run.check("worked example", [&] { return job.check_stages(); });
}

bool climb_ladder(demo::Run& run, std::size_t size) {
    // Each value is its key's index, and the last keys repeat the first. So equal keys that change
    // their order are noticed.
    steps::Random random{run.seed};
    Words keys = random.integers<cl_uint>(size, 0, 0xFFFF'FFFF);
    std::copy_n(keys.begin(), size / 4, keys.rbegin());
    Words indices(size);
    std::iota(indices.begin(), indices.end(), 0);

    // The bytes that any sort must move: each key and each value, in and out.
    demo::Ladder ladder{run, {.work = 4 * static_cast<double>(steps::size_in_bytes(keys))}};
    {
        const Job job{run.lab, keys, indices, KeyType::uint32};
        for (const tuned::Rung& rung : tuned::rungs(run.lab.device)) {
            ladder.climb({.name = std::string{rung.name},
                          .tests = {{"keys and values", [&] { return job.check(rung); }}},
                          .measure = [&] { return job.ms(rung); }});
        }
    }

    bool is_right = ladder.is_right();
    // Both of these use stage 4.
    const tuned::Rung quick = steps::is_gpu(run.lab.device) ? tuned::Rung{"wide", tuned::sort_wide}
                                                            : tuned::Rung{"solo", tuned::sort_solo};
    const auto check_type = [&](const std::string& label, const auto& typed_keys, KeyType type) {
        const Job job{run.lab, typed_keys, indices, type};
        is_right &= run.check(label, [&] { return job.check(quick); });
    };
    check_type("signed keys", std::vector<cl_int>(keys.begin(), keys.end()), KeyType::int32);
    check_type("float keys", random.floats(size, -1000, 1000), KeyType::float32);
    ladder.print();
    return is_right;
}

std::optional<steps::Image> draw_passes(demo::Run& run) {
    const Dots dots = shuffled_dots(run.seed);
    const Job job{run.lab, dots.keys, dots.colours, KeyType::int32};
    std::vector<steps::Image> wheels;
    const bool is_right = run.check("the wheel of colours", [&] {
        wheels.clear();
        return job.check_stages([&](const Words& /*keys*/, const Words& colours) {
            wheels.push_back(draw_wheel(colours));
        });
    });
    // The first five passes look at digits that are all 0, so the fifth still shows the start.
    wheels.erase(wheels.begin(), wheels.begin() + 4);
    return is_right ? std::optional{demo::strip(wheels, wheels.size())} : std::nullopt;
}

}  // namespace radix_sort
