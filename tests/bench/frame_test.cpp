// The benchmark's frame, with stand-in contenders. No case here asserts a time.
#include <steps/device.hpp>
#include <steps/error.hpp>

#include "report.hpp"
#include "support/test.hpp"
#include "sweep.hpp"

using namespace steps::test;
using namespace bench;

namespace {

/// Writes its name to `log` whenever it follows another, and is right only if it ran.
Contender logging(char name, std::string& log, bool is_right = true) {
    const auto ran = std::make_shared<bool>(true);
    return {.name = std::string(1, name),
            .poison = [ran] { *ran = false; },
            .run =
                [=, &log] {
                    *ran = is_right;
                    if (!log.ends_with(name)) {
                        log += name;
                    }
                },
            .check =
                [ran] {
                    return steps::Check{*ran, "stand-in"};
                }};
}

}  // namespace

TEST_CASE("a size is one to three whole numbers and one number fills every side") {
    CHECK(parse_size("1920x1080") == Size{1920, 1080});
    CHECK(fit(parse_size("7"), "MxNxK") == Size{7, 7, 7});
    CHECK_FALSE(fit(parse_size("7x7"), "MxNxK"));
    for (const char* text : {"", "0", "-1", "abc", "12x", "x12", "3xx3", "4x0", "2147483648"}) {
        CHECK_THROWS_AS(parse_size(text), steps::InputError);
    }
}

TEST_CASE("contenders are all verified first and then take turns") {
    std::string log;
    Trial trial{steps::Lab{steps::choose_device()}, 1, {1}, 3};
    for (const char name : {'a', 'b', 'c'}) {
        trial.add(logging(name, log));
    }
    trial.race(1);
    CHECK(log == "abcabcbabc");
    CHECK(trial.outcome().rows.size() == 3);
}

TEST_CASE("nothing is timed if one result is wrong") {
    std::string log;
    Trial trial{steps::Lab{steps::choose_device()}, 1, {1}, 3};
    trial.add(logging('a', log));
    trial.add(logging('b', log, false));
    trial.race(1);
    CHECK(log == "ab");
    CHECK(trial.outcome().rows.empty());
    CHECK(trial.outcome().wrong == std::vector<std::string>{"b: stand-in"});
}

TEST_CASE("a contender cannot pass on the output of the one before it") {
    Trial trial{steps::Lab{steps::choose_device()}, 1, {1}, 1};
    const std::vector<cl_int> values{1, 2, 3};
    const cl::Buffer output = trial.lab.upload(values);
    trial.add_copy(trial.lab.upload(values), output);
    trial.add_opencl(
        "idle", output, [] {},
        [&] { return steps::compare(trial.lab.download<cl_int>(output), values); });
    trial.race(1);
    REQUIRE(trial.outcome().wrong.size() == 1);
    CHECK(trial.outcome().wrong[0].starts_with("idle"));
}

TEST_CASE("the table compares rates and the notes stay on their own lines") {
    const Result result{"job",
                        "8",
                        "GB/s",
                        {.rows = {{"steps", 2, 4e6}, {"rival", 4, 2e6}},
                         .best_rung = "wide",
                         .versions = {{"Rival", "1.0\njob,8,forged,0"}}}};
    CHECK(contains(table(result), "4.00x"));
    CHECK(contains(table(result), "steps (wide)"));
    const std::string text = figures(steps::choose_device(), 1, {result});
    CHECK(contains(text, "# peer: Rival 1.0 job,8,forged,0\n"));
    CHECK(contains(text, "\n# steps: job,8,wide\n"));
    CHECK(
        text.ends_with("\ncase,size,implementation,ms\n"
                       "job,8,steps,2.000000\njob,8,rival,4.000000\n"));
}

TEST_CASE("an installed call has its name in the table and is still steps in the CSV") {
    const Result result{
        "job", "8", "GB/s", {.rows = {{"steps", 2, 4e6}}, .best_rung = "steps::job"}};
    CHECK(contains(table(result), "\n  steps::job "));
    CHECK(
        figures(steps::choose_device(), 1, {result})
            .ends_with(
                "# steps: job,8,steps::job\ncase,size,implementation,ms\njob,8,steps,2.000000\n"));
}

TEST_CASE("a sweep takes only the best rung") {
    Trial trial{steps::Lab{steps::choose_device()}, 1, {1}, 1, Rungs::best};
    const cl::Buffer output = trial.lab.output<cl_int>(1);
    for (const bool is_best : {false, true}) {
        trial.add_rung(
            is_best ? "fast" : "slow", is_best, output, [] {}, [] { return steps::Check{true}; });
    }
    trial.race(1);
    REQUIRE(trial.outcome().rows.size() == 1);
    CHECK(trial.outcome().rows[0].implementation == "steps");
    CHECK(trial.outcome().best_rung == "fast");
}

TEST_CASE("a sweep's summary is the geometric mean and the worst against the fastest library") {
    const std::vector<Result> results{
        {"job", "8", "GB/s", {.rows = {{"steps", 1}, {"copy", 0.1}, {"slow", 9}, {"quick", 8}}}},
        {"job", "9", "GB/s", {.rows = {{"steps-old", 0.1}, {"steps", 4}, {"copy", 2}}}},
        {"once", "8", "GB/s", {.rows = {{"steps", 1}, {"quick", 8}}}}};
    CHECK(summaries(results).ends_with("\n  job                2     2.00x     0.50x at 9\n"));
    CHECK(summaries({results.back()}).empty());
    CHECK(lengths_up_to(18) == std::vector<Size>{{65'536}, {109'225}, {262'144}});
}
