#include <steps/device.hpp>
#include <steps/random.hpp>

#include "08_timing/roofs.hpp"
#include "08_timing/transfers.hpp"
#include "support/contract.hpp"

using namespace steps::test;
using namespace timing;

Chapter steps::test::chapter_under_test() {
    return {.name = "08_timing",
            .small_run = {"--size", "131"},
            .size_options = {"--size"},
            .huge_run = {"--size", "100000000"}};
}

namespace {

constexpr std::size_t awkward_sizes[] = {1, 2, 3, 4, 5, 63, 65, 1023, 1024, 1025, 100'003};

Run run_broken(std::string_view file, std::string_view from, std::string_view to) {
    const KernelCopy kernels;
    kernels.replace(file, from, to);
    return run_program("08_timing", {"--size", "1003", "--kernel-dir", kernels.text()});
}

}  // namespace

TEST_CASE("add and copy write every element and nothing past the end") {
    const steps::Lab lab{steps::choose_device()};
    Kernels kernels{lab};
    steps::Random random{8};
    for (const std::size_t count : awkward_sizes) {
        CAPTURE(count);
        const std::vector<float> a = random.floats(count, -9, 9);
        const std::vector<float> b = random.floats(count, -9, 9);
        std::vector<float> sum = steps::poisoned<float>(count + 4);
        std::vector<float> copy = sum;
        for (std::size_t i = 0; i < count; ++i) {
            sum[i] = a[i] + b[i];
            copy[i] = a[i];
        }
        for (const auto add : {&Kernels::add, &Kernels::add4}) {
            const cl::Buffer out = lab.output<float>(count + 4);
            (kernels.*add)(lab.upload(a), lab.upload(b), out, count);
            check_matches(steps::compare(lab.download<float>(out), sum));
        }
        const cl::Buffer out = lab.output<float>(count + 4);
        kernels.copy4(lab.upload(a), out, count);
        check_matches(steps::compare(lab.download<float>(out), copy));
    }
}

TEST_CASE("every kind of transfer delivers the data") {
    const steps::Lab lab{steps::choose_device()};
    const std::vector<float> values = steps::Random{8}.floats(10'007, -9, 9);
    for (const auto send : {send_pageable, send_pinned, send_mapped}) {
        check_matches(steps::compare(send(lab, values).values, values));
    }
}

TEST_CASE("both blurs are right after odd and even numbers of iterations") {
    const steps::Lab lab{steps::choose_device()};
    for (const std::size_t count : {1, 2, 257}) {
        const std::vector<cl_int> line = steps::Random{8}.integers<cl_int>(count, 0, 9999);
        std::vector<cl_int> expected = line;
        for (int iterations = 1; iterations <= 4; ++iterations) {
            std::vector<cl_int> padded = expected;
            padded.insert(padded.begin(), expected.front());
            padded.push_back(expected.back());
            for (std::size_t i = 0; i < count; ++i) {
                expected[i] = (padded[i] + 2 * padded[i + 1] + padded[i + 2] + 2) / 4;
            }
            for (const auto blur : {blur_on_device, blur_with_round_trips}) {
                check_matches(steps::compare(blur(lab, line, iterations).values, expected));
            }
        }
    }
}

TEST_CASE("streaming loses no piece on any number of queues") {
    const steps::Lab lab{steps::choose_device()};
    for (const std::size_t count : awkward_sizes) {
        const std::vector<float> values = steps::Random{8}.integers<float>(count, 0, 9999);
        std::vector<float> expected = values;
        for (float& value : expected) {
            value += 11;
        }
        for (const std::size_t queues : {1, 3, 5}) {
            check_matches(steps::compare(stream(lab, values, 11, queues).values, expected));
        }
    }
}

TEST_CASE("a job is held to the lower of the two roofs") {
    const Roofs roofs{.bandwidth = 100, .arithmetic = 1000};
    CHECK(roofs.least_ms({.bytes = 1e9, .operations = 1e9}) == doctest::Approx(10));
    CHECK(roofs.least_ms({.bytes = 1e9, .operations = 1e11}) == doctest::Approx(100));
}

TEST_CASE("the smallest size passes") {
    check_passes(run_program("08_timing", {"--size", "1"}));
}

TEST_CASE("a float4 kernel that drops the tail fails") {
    check_fails(run_broken("08_timing/add4.cl", "j < count", "j < 0"), "index 1000");
}

TEST_CASE("a peak kernel that skips work fails") {
    check_fails(run_broken("08_timing/multiply_add.cl", "repeat = 0", "repeat = 1"),
                "multiply-add");
}

TEST_CASE("events that count Apple's ticks are noticed and others are left alone") {
    NEEDS_MOCK_DRIVER();
    check_passes(run_program("08_timing", {"--size", "1"}, on_mock_driver({"MOCK_DRIVER=ticks"})),
                 "ticks of 125/3 ns");
    CHECK_FALSE(contains(run_program("08_timing", {"--size", "1"}).out, "ticks"));
}

TEST_CASE("a roof that leaves out one of its three arrays fails") {
    check_fails(run_broken("08_timing/rotate4.cl", "a[i] = last;", ""), "read and write back");
    check_fails(run_broken("08_timing/search4.cl", " + c[i]", ""), "read only");
}
