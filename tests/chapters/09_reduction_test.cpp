#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "09_reduction/one_launch.hpp"
#include "09_reduction/reduction.hpp"
#include "patterns.hpp"

using namespace steps::test;
using namespace reduction;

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
    Reducer reducer{lab, best_rung(lab.device), size};
    steps::Random random{26};
    std::vector<float> values = exact_sum_values(random, size);
    CHECK(reducer.sum(lab.upload(values)) == sum_in_integers(values));
    CHECK(std::count(values.begin(), values.end(), 0.0F) == 0);

    values.assign(size, 1.0F);
    CHECK(std::accumulate(values.begin(), values.end(), 0.0F) == 0x1p24F);
    CHECK(reducer.sum(lab.upload(values)) == 0x1p26F);
}

TEST_CASE("the tolerance covers values that all round the same way and is still tight") {
    const steps::Lab lab{steps::choose_device()};
    const std::vector<float> values(100'003, 0.1F);
    const double truth = 100'003 * static_cast<double>(0.1F);
    for (const Rung& rung : rungs()) {
        Reducer reducer{lab, rung, values.size()};
        const double share = steps::rounding_error(reducer.longest_chain());
        CHECK(std::abs(reducer.sum(lab.upload(values)) - truth) <= share * truth);
        CHECK(share < 1e-4);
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
    kernels.replace("09_reduction/group_sum.cl", "barrier(CLK_LOCAL_MEM_FENCE);", "");
    const Run run =
        run_under_oclgrind("09_reduction", {"--size", "9", "--kernel-dir", kernels.text()});
    CHECK(contains(run.err, "data race"));
}

TEST_CASE("a tree that reads one value too many fails and the buffer is named") {
    check_fails(run_edited("02_tree.cl", "i < count", "i <= count", {"--size", "1283"}),
                "a kernel read outside the buffer \"");
}

TEST_CASE("one launch sums new values each time for any number of groups") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{9};
    std::set<std::size_t> sizes = awkward_sizes(1024, 8192);
    sizes.insert({3 * 8192, 5 * 8192 + 1, 7 * 8192 - 1});
    for (const std::size_t size : sizes) {
        OneLaunchReducer reducer{lab, size};
        for (int launch = 0; launch < 3; ++launch) {
            INFO("launch ", launch, " at size ", size);
            const std::vector<float> values = random.integers<float>(size, 1, 15);
            CHECK(reducer.sum(lab.upload(values)) == sum_in_integers(values));
        }
    }
}

TEST_CASE("a sum with the bits of an empty mailbox is NaN and does not spoil the next") {
    const steps::Lab lab{steps::choose_device()};
    constexpr std::size_t size = 100'003;
    OneLaunchReducer reducer{lab, size};
    CHECK(std::isnan(reducer.sum(lab.upload(std::vector(size, std::bit_cast<float>(~0U))))));
    CHECK(reducer.sum(lab.upload(std::vector(size, 1.0F))) == size);
}

TEST_CASE("mailboxes that are left full fail from the second launch on") {
    const Run run = run_edited("05_one_launch.cl", "atomic_xchg(&mailboxes[node], EMPTY);", "",
                               {"--size", "100003"});
    check_fails(run, "WRONG one_launch, 100003 fractions");
    CHECK(contains(run.out, "ok    one_launch, 100003 whole numbers"));
}
