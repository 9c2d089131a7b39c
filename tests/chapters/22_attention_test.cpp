#include <algorithm>
#include <cmath>
#include <numeric>

#include <steps/error.hpp>

#include "22_attention/attention.hpp"
#include "22_attention/reference.hpp"
#include "22_attention/tuned/tiled.hpp"
#include "patterns.hpp"

using namespace steps::test;
using namespace attention;

Chapter steps::test::chapter_under_test() {
    return {.name = "22_attention",
            .small_run = {"--tokens", "17", "--heads", "1", "--head-size", "3"},
            .size_options = {"--tokens", "--heads", "--head-size"},
            .huge_run = {"--tokens", "1000000"}};
}

namespace {

using Floats = std::vector<float>;

/// The definition, with no subtraction of the largest score: doubles hold exp of these scores.
std::vector<double> by_definition(const Shape& shape, const Inputs& in) {
    const std::size_t size = shape.head_size;
    std::vector<double> out(shape.count());
    for (std::size_t row = 0; row < shape.heads * shape.tokens; ++row) {
        const float* query = &in.queries[row * size];
        double* result = &out[row * size];
        double total = 0;
        for (std::size_t other = row - row % shape.tokens; other <= row; ++other) {
            const double dot = std::inner_product(query, query + size, &in.keys[other * size], 0.0);
            const double power = std::exp(dot / std::sqrt(size));
            const float* value = &in.values[other * size];
            total += power;
            for (std::size_t d = 0; d < size; ++d) {
                result[d] += power * value[d];
            }
        }
        std::for_each(result, result + size, [&](double& sum) { sum /= total; });
    }
    return out;
}

template <class Rung>
Floats output_of(const steps::Lab& lab, Rung rung, const Inputs& in) {
    const cl::Buffer queries = lab.upload(in.queries);
    const cl::Buffer keys = lab.upload(in.keys);
    const cl::Buffer values = lab.upload(in.values);
    const cl::Buffer out = lab.output<float>(in.values.size());
    rung.enqueue(queries, keys, values, out);
    return lab.download<float>(out);
}

/// Three kernels, fused, tuned for a CPU and tuned for a GPU.
std::vector<Floats> outputs_of(const steps::Lab& lab, const Shape& shape, const Inputs& in) {
    return {output_of(lab, ThreeKernels{lab, shape}, in), output_of(lab, Fused{lab, shape}, in),
            output_of(lab, tuned::Attention{lab, shape, tuned::Processor::cpu}, in),
            output_of(lab, tuned::Attention{lab, shape, tuned::Processor::gpu}, in)};
}

Run run_rung_edited(const char* variant, const std::string& file, const char* from,
                    const char* to) {
    return run_edited(file, from, to, {"--variant", variant, "--tokens", "70", "--heads", "2"});
}

}  // namespace

TEST_CASE("every rung and the reference match the definition at awkward sizes") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{22};
    for (const std::size_t head_size : {3, 64}) {
        for (const std::size_t tokens : {1, 2, 16, 31, 33, 64, 65, 129, 193}) {
            INFO(tokens, " tokens, head size ", head_size);
            const Shape shape{.heads = 2, .tokens = tokens, .head_size = head_size};
            const Inputs in = random_inputs(random, shape);
            const std::vector<double> expected = by_definition(shape, in);
            const Reference reference{shape, in};
            for (const Floats& out : outputs_of(lab, shape, in)) {
                check_matches(steps::compare(out, expected, {.absolute = 1e-5}, head_size));
                check_matches(reference.compare(out));
            }
        }
    }
}

TEST_CASE("every rung looks values up with scores far too large for exp") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{22};
    for (const Shape& shape : {Shape{3, 521, 64}, Shape{2, 75, 3}}) {
        const Lookup lookup = random_lookup(random, shape);
        for (const Floats& out : outputs_of(lab, shape, lookup.inputs)) {
            check_matches(steps::compare(out, lookup.expected, {.absolute = 1e-6}));
        }
    }
}

TEST_CASE("a later token changes no bit of an earlier token's output") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{22};
    const Shape shape{.heads = 1, .tokens = 100, .head_size = 64};
    constexpr std::size_t kept = 70 * 64;
    Inputs in = random_inputs(random, shape);
    const std::vector<Floats> before = outputs_of(lab, shape, in);
    std::fill(in.keys.begin() + kept, in.keys.end(), 1000.0F);
    std::fill(in.values.begin() + kept, in.values.end(), 1e30F);
    const std::vector<Floats> after = outputs_of(lab, shape, in);
    for (std::size_t rung = 0; rung < before.size(); ++rung) {
        CHECK(std::equal(&before[rung][0], &before[rung][kept], after[rung].begin()));
        CHECK(before[rung] != after[rung]);
    }
}

TEST_CASE("the kernel for GPUs is right with the large patches that many groups get") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{22};
    const std::size_t units = lab.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    // The first shape has four groups for a unit with patches of 8 rows, and the second with 4.
    for (const Shape& shape : {Shape{2 * units, 107, 64}, Shape{units, 107, 96}}) {
        const tuned::Attention rung{lab, shape, tuned::Processor::gpu};
        SKIP_UNLESS(rung.is_tuned(), "this device cannot run the kernel for GPUs");
        const Inputs in = random_inputs(random, shape);
        check_matches(Reference{shape, in}.compare(output_of(lab, rung, in)));
    }
}

TEST_CASE("the kernel for GPUs has no race in the least local memory that it takes") {
    NEEDS_OCLGRIND();
    const Words arguments{"--variant", "tuned_gpu", "--tokens",    "33",
                          "--heads",   "1",         "--head-size", "32"};
    check_clean(run_under_oclgrind("22_attention", arguments, {"--local-mem-size", "13184"}));
    check_refuses(run_under_oclgrind("22_attention", arguments, {"--local-mem-size", "13183"}), 2,
                  "enough local memory");
}

TEST_CASE("the largest head runs in 1 KiB of local memory and a larger one is refused") {
    check_refuses(run_program("22_attention", {"--head-size", "129"}), 2, "limit of 128");
    NEEDS_OCLGRIND();
    check_clean(run_under_oclgrind("22_attention",
                                   {"--variant", "fused", "--tokens", "3", "--head-size", "128"},
                                   {"--local-mem-size", "1024", "--max-wgsize", "2"}));
}

TEST_CASE("a size past a limit is refused with the options that gave it") {
    check_refuses(run_program("22_attention", {"--heads", "100000000"}), 2,
                  "with --heads 100000000, --tokens 1 and --head-size 64, heads x tokens");
    CHECK_NOTHROW(check_shape({steps::max_elements, 1, 1}));
    CHECK_THROWS_AS(check_shape({1 << 30, 1 << 30, 16}), steps::InputError);
    CHECK_THROWS_AS(check_shape({1, 0, 1}), steps::InputError);
}

TEST_CASE("where the scores have no room the three kernels say so and the fused ones pass") {
    const steps::Lab lab{steps::choose_device()};
    CHECK_THROWS_AS(ThreeKernels(lab, {.heads = 1, .tokens = 50'000, .head_size = 1}),
                    steps::InputError);

    NEEDS_OCLGRIND();
    const Words arguments{"--tokens", "40", "--heads", "1", "--head-size", "2"};
    const Words device{"--global-mem-size", "15000", "--max-wgsize", "4"};
    const Run run = run_under_oclgrind("22_attention", arguments, device);
    check_passes(run, "Skipped: three_kernels has no room");
    CHECK(contains(run.out, "ok    fused, random"));
    check_refuses(
        run_under_oclgrind("22_attention", join(arguments, {"--variant", "three_kernels"}), device),
        2, "three_kernels has no room");
}

TEST_CASE("a reference that takes a sample says so and has the last row in it") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{22};
    const Shape shape{.heads = 1, .tokens = 2003, .head_size = 64};
    const Inputs in = random_inputs(random, shape);
    const Reference reference{shape, in};
    Floats out = output_of(lab, tuned::Attention{lab, shape}, in);
    const steps::Check check = reference.compare(out);
    check_matches(check);
    CHECK(contains(check.detail, "in a sample of"));
    out.back() += 1e-3F;
    CHECK_FALSE(reference.compare(out).passed);
}

TEST_CASE("the default run shows the worked example and the memory of each rung") {
    const Run run = run_program("22_attention");
    check_passes(run, "0.09 0.24 0.67    0.9  2.4  6.7  1.0\n");
    CHECK(contains(run.out, "1001 1002 1003       is  0.09  0.24  0.67\n"));
    CHECK(contains(run.out, "300  500  is  0.33  0.33  1.00  1.67\n"));
    // 4 * 3 * 301 * 64 floats, and for the three kernels 3 * 301 * 301 more.
    CHECK(contains(run.out, "three_kernels           2.0"));
    CHECK(contains(run.out, "fused                   0.9"));
}

TEST_CASE("a softmax that does not subtract the largest score fails on large scores only") {
    const Run run =
        run_edited("01_softmax.cl", "row[col] - largest", "row[col]", {"--tokens", "9"});
    check_fails(run, "WRONG softmax, large scores");
    CHECK(contains(run.out, "WRONG three_kernels, lookup"));
    CHECK(contains(run.out, "ok    three_kernels, random"));
}

TEST_CASE("a normalisation without epsilon fails") {
    check_fails(run_edited("02_rms_norm.cl", " + epsilon", "", {"--tokens", "9"}),
                "WRONG rms_norm");
}

TEST_CASE("a causal mask that is wrong by one token fails") {
    check_fails(run_rung_edited("three_kernels", "03_scores.cl", "<= token)", "<= token + 1)"),
                "WRONG three_kernels, random");
    check_fails(run_rung_edited("tuned_cpu", "tuned/cpu_vectors.cl", "< first_allowed",
                                "< first_allowed - 1"),
                "WRONG tuned_cpu, random");
}

TEST_CASE("an online softmax that does not correct its sums fails") {
    check_fails(run_rung_edited("fused", "05_fused.cl", "sums[d] *= correction;", ""),
                "WRONG fused, random");

    const steps::Lab lab{steps::choose_device()};
    SKIP_UNLESS(tuned::Attention(lab, {2, 70, 64}, tuned::Processor::gpu).is_tuned(),
                "this device cannot run the kernel for GPUs");
    check_fails(
        run_rung_edited("tuned_gpu", "tuned/gpu_patches.cl", "sums[i][x] *= correction;", ""),
        "WRONG tuned_gpu, random");
}
