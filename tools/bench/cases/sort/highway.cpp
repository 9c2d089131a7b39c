#include "highway.hpp"

#if BENCH_WITH_HIGHWAY
#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <hwy/contrib/sort/vqsort.h>
#include <hwy/highway.h>
#include <steps/random.hpp>
#include <steps/timing.hpp>
#if BENCH_WITH_TBB
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif
#endif

namespace bench {

using Keys = std::vector<cl_uint>;

#if BENCH_WITH_HIGHWAY

namespace {

/// Highway takes the widest instructions. On AMD's Zen 4, older releases are then six times slower
/// than with AVX2, so this tries both and keeps the faster. Returns words for the report.
std::string choose_instructions() {
#if HWY_ARCH_X86
    const Keys keys = steps::Random{1}.integers<cl_uint>(100'000, 0, 0xFFFF'FFFF);
    const auto best_ms = [&](std::int64_t disabled) {
        hwy::DisableTargets(disabled);
        const hwy::Sorter sorter;
        std::array<double, 5> times{};
        for (double& ms : times) {
            Keys copy = keys;
            ms = steps::wall_ms([&] { sorter(copy.data(), copy.size(), hwy::SortAscending{}); });
        }
        return *std::min_element(times.begin(), times.end());
    };
    constexpr std::int64_t newer_than_avx2 = HWY_AVX2 - 1;
    const double widest_ms = best_ms(0);
    if (best_ms(newer_than_avx2) < 0.9 * widest_ms) {
        return "held to AVX2, which is faster here";
    }
    hwy::DisableTargets(0);
#endif
    return "its widest instructions";
}

#if BENCH_WITH_TBB

/// vqsort has only one thread. So the threads split their copy of the keys into parts by the top
/// bits, which gives equal parts because the keys are uniform, and then each sorts whole parts.
class ParallelSort {
public:
    explicit ParallelSort(std::size_t threads)
        : arena_{static_cast<int>(threads)}, places_(threads) {}

    void operator()(const Keys& keys, Keys& sorted) {
        const std::size_t threads = places_.size();
        const auto for_each = [&](std::size_t count, const auto& work) {
            arena_.execute([&] { tbb::parallel_for(std::size_t{0}, count, work); });
        };
        const auto chunk = [&](std::size_t thread) {
            return copy_.data() + keys.size() * thread / threads;
        };

        copy_ = keys;  // On one thread, as a CPU's driver makes our copy.
        for_each(threads, [&](std::size_t thread) {
            Places counts{};
            std::for_each(chunk(thread), chunk(thread + 1),
                          [&](cl_uint key) { ++counts[key >> shift]; });
            places_[thread] = counts;
        });
        std::array<std::size_t, parts + 1> starts{};
        for (std::size_t part = 0; part < parts; ++part) {
            starts[part + 1] = starts[part];
            for (Places& row : places_) {
                starts[part + 1] += std::exchange(row[part], starts[part + 1]);
            }
        }
        for_each(threads, [&](std::size_t thread) {
            Places next = places_[thread];
            std::for_each(chunk(thread), chunk(thread + 1),
                          [&, to = sorted.data()](cl_uint key) { to[next[key >> shift]++] = key; });
        });
        for_each(parts, [&](std::size_t part) {
            sorters_[part](sorted.data() + starts[part], starts[part + 1] - starts[part],
                           hwy::SortAscending{});
        });
    }

private:
    static constexpr unsigned shift = 26;
    static constexpr std::size_t parts = std::size_t{1} << (32 - shift);
    using Places = std::array<std::size_t, parts>;

    tbb::task_arena arena_;
    Keys copy_;
    std::vector<Places> places_;  // For each thread: its counts, and then where its keys go.
    std::array<hwy::Sorter, parts> sorters_;
};

#endif

}  // namespace

void add_highway(Trial& trial, const Keys& keys, const Keys& expected) {
    if (!trial.use_cpu("Highway")) {
        return;
    }
    static const std::string instructions = choose_instructions();
    trial.note_version("Highway",
                       fmt::format("{}.{}.{}, {}; vqsort on one thread, vqsort-parallel on {}",
                                   HWY_MAJOR, HWY_MINOR, HWY_PATCH, instructions, trial.cores()));
    const auto sorted = std::make_shared<Keys>();
    const auto add = [&](const char* name, std::function<void()> run) {
        trial.add({.name = name,
                   .poison = [&keys, sorted] { *sorted = steps::poisoned<cl_uint>(keys.size()); },
                   .run = std::move(run),
                   .check = [&expected, sorted] { return steps::compare(*sorted, expected); }});
    };
    add("vqsort", [&keys, sorted, sorter = std::make_shared<hwy::Sorter>()] {
        std::copy(keys.begin(), keys.end(), sorted->begin());
        (*sorter)(sorted->data(), sorted->size(), hwy::SortAscending{});
    });
#if BENCH_WITH_TBB
    add("vqsort-parallel", [&keys, sorted, sort = std::make_shared<ParallelSort>(trial.cores())] {
        (*sort)(keys, *sorted);
    });
#endif
}

#else

void add_highway(Trial& trial, const Keys& /*keys*/, const Keys& /*expected*/) {
    trial.note_absent("Highway");
}

#endif

}  // namespace bench
