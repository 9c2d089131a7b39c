#include "demo.hpp"

#include <bit>
#include <numeric>

#include "demo/ladder.hpp"
#include "demo/pictures/frames.hpp"
#include "radix_sort.hpp"
#include "wheel.hpp"

namespace radix_sort {
namespace {

using Words = std::vector<cl_uint>;
using steps::KeyType;

/// Keys and values on the device, and what sorting them must give.
class Job {
public:
    template <class Key>
    Job(const steps::Lab& lab, const std::vector<Key>& keys, const Words& values, KeyType type)
        : lab_{lab},
          type_{type},
          input_{lab.upload(keys, "keys"), lab.upload(values, "values")},
          output_{lab.output<Key>(keys.size(), "sorted keys"),
                  lab.output<cl_uint>(keys.size(), "sorted values")} {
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

    Sorter sorter(const Rung& rung) const {
        return {lab_, rung, sorted_keys_.size(), Moves::keys_and_values};
    }

    steps::Check check(Sorter sorter, const Sorter::Watcher& after_pass = {}) const {
        steps::poison(lab_.queue, output_.keys);
        steps::poison(lab_.queue, output_.values);
        sorter.enqueue(input_, output_, type_, after_pass);
        const steps::Check keys =
            steps::compare(lab_.download<cl_uint>(output_.keys), sorted_keys_);
        if (!keys.passed) {
            return {false, "among the keys, " + keys.detail};
        }
        return steps::compare(lab_.download<cl_uint>(output_.values), sorted_values_);
    }

    /// By the wall clock, since steps::exclusive_scan gives no event.
    double ms(Sorter& sorter) const {
        return steps::wall_ms([&] {
            sorter.enqueue(input_, output_, type_);
            lab_.queue.finish();
        });
    }

private:
    steps::Lab lab_;
    KeyType type_;
    Arrays input_;
    Arrays output_;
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
    job.check(job.sorter(staged_rung()), [&](const Arrays& arrays) {
        if (++pass <= 2) {  // The other six digits are all 0.
            show(fmt::format("pass {}", pass), run.lab.download<cl_uint>(arrays.keys),
                 run.lab.download<cl_uint>(arrays.values));
        }
    });
    fmt::print("\n");
    run.check("worked example", [&] { return job.check(job.sorter(staged_rung())); });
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
        for (const Rung& rung : rungs()) {
            Sorter sorter = job.sorter(rung);
            ladder.climb({.name = std::string{rung.name},
                          .tests = {{"keys and values", [&] { return job.check(sorter); }}},
                          .measure = [&] { return job.ms(sorter); }});
        }
    }

    bool is_right = ladder.is_right();
    const auto check_type = [&](const std::string& label, const auto& typed_keys, KeyType type) {
        const Job job{run.lab, typed_keys, indices, type};
        const Sorter sorter = job.sorter(best_rung(run.lab.device));
        is_right &= run.check(label, [&] { return job.check(sorter); });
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
        return job.check(job.sorter(staged_rung()), [&](const Arrays& arrays) {
            wheels.push_back(draw_wheel(run.lab.download<cl_uint>(arrays.values)));
        });
    });
    // The first five passes look at digits that are all 0, so the fifth still shows the start.
    wheels.erase(wheels.begin(), wheels.begin() + 4);
    return is_right ? std::optional{demo::strip(wheels, wheels.size())} : std::nullopt;
}

}  // namespace radix_sort
