#include <map>
#include <numeric>

#include <steps/error.hpp>
#include <steps/random.hpp>

#include "16_shared_virtual_memory/copied_tree.hpp"
#include "16_shared_virtual_memory/shared_tree.hpp"
#include "patterns.hpp"
#include "support/features.hpp"

using namespace steps::test;
using namespace shared_virtual_memory;
using steps::Feature;

Chapter steps::test::chapter_under_test() {
    return {.name = "16_shared_virtual_memory",
            .small_run = {"--size", "331"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"}};
}

namespace {

using Ints = std::vector<cl_int>;

constexpr std::size_t capacity = 3000;

/// Grows an empty tree of that capacity in rounds, and holds it to a std::map after each.
void check_tree(const steps::Lab& lab, auto&& tree) {
    steps::Random random{16};
    Ints keys = random.integers<cl_int>(1283, -1200, 1200);
    keys.insert(keys.end(), {CL_INT_MIN, CL_INT_MAX, 0});
    const cl::Buffer buffer = lab.upload(keys);
    const cl::Buffer found = lab.output<cl_int>(keys.size());
    CHECK_THROWS_AS(tree.search(buffer, keys.size(), found), steps::InputError);

    std::map<cl_int, cl_int> model;
    const auto check_search = [&] {
        Ints expected;
        for (const cl_int key : keys) {
            expected.push_back(model.contains(key) ? model.at(key) : not_found);
        }
        steps::poison(lab.queue, found);
        tree.search(buffer, keys.size(), found);
        check_matches(steps::compare(lab.download<cl_int>(found), expected));
    };
    Ints ascending(200);  // These make a branch that is one long chain.
    std::iota(ascending.begin(), ascending.end(), 1001);
    for (const Ints& round : {Ints{0}, Ints{}, random.integers<cl_int>(2000, -1000, 1000),
                              ascending, Ints{CL_INT_MAX, CL_INT_MIN, 0}}) {
        std::vector<Entry> entries;
        for (const cl_int key : round) {
            entries.push_back({key, random.integers<cl_int>(1, 0, CL_INT_MAX).front()});
            model[key] = entries.back().value;
        }
        tree.insert(entries);
        check_search();
    }

    std::vector<Entry> too_many;  // None of them is searched for.
    for (const cl_int key : random.integers<cl_int>(capacity, 10'000, 1'000'000'000)) {
        too_many.push_back({key, 1});
    }
    CHECK_THROWS_WITH_AS(tree.insert(too_many), "the tree has room for only 3000 keys",
                         steps::InputError);
    check_search();
}

}  // namespace

TEST_CASE("a copy with indices finds what a map finds") {
    const steps::Lab lab{steps::choose_device()};
    check_tree(lab, CopiedTree{lab, capacity});
}

#ifdef CL_VERSION_3_0
TEST_CASE("coarse-grained real shared virtual memory finds what a map finds") {
    NEEDS_FEATURE(Feature::coarse_svm);
    const steps::Lab lab{steps::choose_device()};
    check_tree(lab, SharedTree{lab, capacity, Grain::coarse});
    lab.queue.finish();
}

TEST_CASE("fine-grained real shared virtual memory finds what a map finds") {
    NEEDS_FEATURE(Feature::fine_svm);
    const steps::Lab lab{steps::choose_device()};
    check_tree(lab, SharedTree{lab, capacity, Grain::fine});
    lab.queue.finish();
}
#endif

TEST_CASE("real shared virtual memory of only the coarse grain is mapped for every write") {
    NEEDS_MOCK_DRIVER();
    NEEDS_FEATURE(Feature::coarse_svm);
    const Run run = run_program("16_shared_virtual_memory", {"--size", "331", "--require"},
                                on_mock_driver({"MOCK_DRIVER=coarse-svm"}));
    check_passes(run, "ok    coarse, all entries");
    CHECK(contains(run.out, "Not shown: fine-grained shared virtual memory."));
    CHECK_FALSE(contains(run.out, "ok    fine"));
}

TEST_CASE("in real shared virtual memory a node that is laid out differently fails") {
    NEEDS_FEATURE(Feature::coarse_svm);
    const Run run = run_edited("02_pointers.cl", "int key;\n    int value;",
                               "int value;\n    int key;", {"--size", "331"});
    check_fails(run, "WRONG coarse, all entries");
    CHECK(contains(run.out, "ok    indices, all entries"));
}

TEST_CASE("a search that turns the wrong way fails") {
    check_fails(run_edited("01_indices.cl", "key < nodes", "key > nodes", {"--size", "331"}),
                "WRONG indices");
}

TEST_CASE("the worked example shows what was found") {
    check_passes(run_program("16_shared_virtual_memory"), "indices    4  8 -1  5  2 -1\n");
}

TEST_CASE("without shared virtual memory it passes and says so unless that is required") {
    NEEDS_MOCK_DRIVER();
    check_goes_without("16_shared_virtual_memory", Feature::coarse_svm);
}
