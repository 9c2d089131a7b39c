#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include <steps/reduction.hpp>

#include "09_reduction/reduction.hpp"
#include "09_reduction/tuned/one_launch.hpp"
#include "patterns.hpp"

using namespace steps::test;
using namespace reduction;
using namespace reduction::tuned;

Chapter steps::test::chapter_under_test() {
    return {.name = "09_reduction",
            .small_run = {"--size", "1283"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"}};
}

namespace {

float sum_in_integers(const std::vector<float>& values) {
    std::int64_t sum = 0;
    for (const float value : values) {
        sum += static_cast<std::int64_t>(value);
    }
    return static_cast<float>(sum);
}

float reduce(const steps::Lab& lab, OneLaunchReducer& reducer, const std::vector<float>& values) {
    const cl::Buffer result = lab.output<float>(1);
    reducer.enqueue(lab, lab.upload(values), values.size(), result);
    return lab.download<float>(result).front();
}

}  // namespace

TEST_CASE("every rung sums whole numbers exactly at awkward sizes") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{9};
    for (const Rung& rung : rungs()) {
        for (const std::size_t size : awkward_sizes(rung.group, rung.group * rung.per_item)) {
            INFO(rung.name, " at size ", size);
            const std::vector<float> values = random.integers<float>(size, 1, 15);
            CHECK(Reducer{lab, rung, size}.sum(lab.upload(values)) == sum_in_integers(values));
        }
    }
}

TEST_CASE("at 2^26 values the sum is exact and stays right where a float loop stalls") {
    const steps::Lab lab{steps::choose_device()};
    constexpr std::size_t size = 1U << 26U;
    steps::Random random{26};
    std::vector<float> values = exact_sum_values(random, size);
    CHECK(steps::reduce_sum(lab, lab.upload(values), size) == sum_in_integers(values));
    CHECK(std::count(values.begin(), values.end(), 0.0F) == 0);

    values.assign(size, 1.0F);
    CHECK(std::accumulate(values.begin(), values.end(), 0.0F) == 0x1p24F);
    CHECK(steps::reduce_sum(lab, lab.upload(values), size) == 0x1p26F);
}

TEST_CASE("the tolerance covers values that all round the same way and is still tight") {
    const steps::Lab lab{steps::choose_device()};
    const std::vector<float> values(100'003, 0.1F);
    const double truth = 100'003 * static_cast<double>(0.1F);
    for (const Rung& rung : rungs()) {
        Reducer reducer{lab, rung, values.size()};
        const double relative = steps::rounding_error(reducer.longest_chain());
        CHECK(std::abs(reducer.sum(lab.upload(values)) - truth) <= relative * truth);
        CHECK(relative < 1e-4);
    }
    for (const Layout layout : {Layout::gpu, Layout::cpu}) {
        OneLaunchReducer reducer{lab, Operation::sum, layout};
        const double relative = steps::rounding_error(reducer.longest_chain(values.size()));
        CHECK(std::abs(reduce(lab, reducer, values) - truth) <= relative * truth);
        CHECK(relative < 1e-4);
    }
}

TEST_CASE("the worked example shows its sum") {
    check_passes(run_program("09_reduction"), "3 + 1 + 4 + 1 + 5 + 9 + 2 + 6 = 31\n");
}

TEST_CASE("one dropped value fails although the tolerance hides it") {
    const Run run = run_edited("02_tree.cl", "i < count ?", "i < count && i != 777216 ?",
                               {"--size", "1000003"});
    check_fails(run, "WRONG tree, 1000003 whole numbers");
    CHECK(contains(run.out, "ok    tree, 1000003 fractions"));
}

TEST_CASE("a dropped last value fails in the faster rungs") {
    check_fails(run_edited("03_wide.cl", "i < end;", "i + 1 < end;", {"--size", "1283"}),
                "WRONG wide");
    check_fails(run_edited("04_solo.cl", "i < end;", "i + 1 < end;", {"--size", "1283"}),
                "WRONG solo");
}

TEST_CASE("a sum that is NaN fails") {
    check_fails(run_edited("04_solo.cl", "= sum;", "= NAN;", {"--size", "5"}),
                "WRONG solo, 5 fractions");
}

TEST_CASE("Oclgrind flags the racy kernel and the verdict leaves it out") {
    NEEDS_OCLGRIND();
    const Run run = run_under_oclgrind("09_reduction", {"--racy", "--size", "64"});
    check_passes(run, "The racy kernel adds 64 ones");
    CHECK(contains(run.err, "data race"));
    CHECK(contains(run.err, "sum_racy"));
}

TEST_CASE("Oclgrind flags a tree without its barrier") {
    NEEDS_OCLGRIND();
    const KernelCopy kernels;
    kernels.replace("09_reduction/02_tree.cl", "barrier(CLK_LOCAL_MEM_FENCE);", "");
    const Run run =
        run_under_oclgrind("09_reduction", {"--size", "9", "--kernel-dir", kernels.text()});
    CHECK(contains(run.err, "data race"));
}

TEST_CASE("a tree that reads one value too many fails and the buffer is named") {
    check_fails(run_edited("02_tree.cl", "i < count", "i <= count", {"--size", "1283"}),
                "a kernel read outside the buffer \"");
}

TEST_CASE("one launch sums new values at changing sizes in either layout") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{9};
    for (const Layout layout : {Layout::gpu, Layout::cpu}) {
        OneLaunchReducer reducer{lab, Operation::sum, layout};
        std::set<std::size_t> sizes = awkward_sizes(16, 16'384);
        sizes.insert({3 * 32'768, 5 * 32'768 + 1, 7 * 32'768 - 1, 1'100'003});
        std::vector<std::size_t> up_and_down(sizes.begin(), sizes.end());
        up_and_down.insert(up_and_down.end(), sizes.rbegin(), sizes.rend());
        for (const std::size_t size : up_and_down) {
            INFO("size ", size);
            const std::vector<float> values = random.integers<float>(size, 1, 15);
            CHECK(reduce(lab, reducer, values) == sum_in_integers(values));
        }
    }
}

TEST_CASE("one launch finds a minimum or a maximum at any place and skips NaNs in either layout") {
    const steps::Lab lab{steps::choose_device()};
    constexpr std::size_t size = 100'003;
    const auto nan = std::bit_cast<float>(~0U);
    for (const Layout layout : {Layout::gpu, Layout::cpu}) {
        for (const float sign : {1.0F, -1.0F}) {
            OneLaunchReducer reducer{lab, sign > 0 ? Operation::minimum : Operation::maximum,
                                     layout};
            for (const float others : {sign * 3, nan}) {
                for (const std::size_t place : {0, 7, 4097, 65'538, 99'999, 100'002}) {
                    INFO("among ", others, " at ", place);
                    std::vector<float> values(size, others);
                    values[place] = sign * 2;
                    CHECK(reduce(lab, reducer, values) == sign * 2);
                }
            }
            CHECK(reduce(lab, reducer, std::vector(size, nan)) == sign * INFINITY);
        }
    }
}

TEST_CASE("a sum with the bits of an empty mailbox is NaN and does not spoil the next") {
    const steps::Lab lab{steps::choose_device()};
    constexpr std::size_t size = 100'003;
    OneLaunchReducer reducer{lab, Operation::sum, Layout::gpu};
    CHECK(std::isnan(reduce(lab, reducer, std::vector(size, std::bit_cast<float>(~0U)))));
    CHECK(reduce(lab, reducer, std::vector(size, 1.0F)) == size);
}

TEST_CASE("mailboxes that are left full fail from the second launch on") {
    // They are left with a NaN. With old sums in them, some orders of the groups would still pass.
    const Run run = run_edited("tuned/one_launch.cl", "[node], EMPTY);", "[node], EMPTY - 1);",
                               {"--size", "100003"});
    check_fails(run, "WRONG one_launch, 100003 fractions");
    CHECK(contains(run.out, "ok    one_launch, 100003 whole numbers"));
}
