#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include <steps/device.hpp>
#include <steps/random.hpp>

#include "13_fast_matmul/fast_matmul.hpp"
#include "13_fast_matmul/problem.hpp"
#include "support/contract.hpp"
#include "support/matmul.hpp"

using namespace steps::test;
using namespace fast_matmul;

Chapter steps::test::chapter_under_test() {
    return {.name = "13_fast_matmul",
            .small_run = {"--m", "17", "--n", "35", "--k", "19"},
            .size_options = {"--m", "--n", "--k"},
            .huge_run = {"--m", "30000", "--n", "30000", "--k", "30000"}};
}

namespace {

std::size_t kernels_made = 0;

const Words small_run = chapter_under_test().small_run;

Run run_rung(const std::string& name, const Words& more = {}) {
    return run_program("13_fast_matmul", join(join(small_run, {"--variant", name}), more));
}

std::vector<float> reference(const Sizes& sizes, const std::vector<float>& a,
                             const std::vector<float>& b) {
    std::vector<float> c;
    for (std::size_t row = 0; row < sizes.m; ++row) {
        for (std::size_t col = 0; col < sizes.n; ++col) {
            double sum = 0;
            for (std::size_t i = 0; i < sizes.k; ++i) {
                sum += double{a[row * sizes.k + i]} * b[i * sizes.n + col];
            }
            c.push_back(static_cast<float>(sum));
        }
    }
    return c;
}

/// Checks every element of a product whose sums are exact.
void check_product(const steps::Lab& lab, const Rung& rung, const Sizes& sizes,
                   const std::vector<float>& a, const std::vector<float>& b,
                   const std::vector<Shape>& shapes = {}) {
    INFO(rung.name, " at ", sizes.m, " x ", sizes.n, " x ", sizes.k);
    const cl::Buffer c = lab.output<float>(sizes.m * sizes.n);
    const Multiplier multiplier{lab, rung, sizes, shapes};
    // A first launch with other values shows any state that a rung fails to put back.
    multiplier.enqueue(lab.upload(std::vector(a.size(), 1.0F)), lab.upload(b), c);
    multiplier.enqueue(lab.upload(a), lab.upload(b), c);
    check_matches(steps::compare(lab.download<float>(c), reference(sizes, a, b), sizes.n));
}

void check_exact(const steps::Lab& lab, const Rung& rung, const Sizes& sizes,
                 const std::vector<Shape>& shapes = {}) {
    steps::Random random{13};
    const std::vector<float> a = random.integers<float>(sizes.m * sizes.k, -99, 99);
    check_product(lab, rung, sizes, a, random.integers<float>(sizes.k * sizes.n, -99, 99), shapes);
}

}  // namespace

// The linker takes this function, so it sees each call before the loader does.
cl_kernel clCreateKernel(cl_program program, const char* kernel_name, cl_int* errcode_ret) {
    ++kernels_made;
    const auto real = reinterpret_cast<decltype(&clCreateKernel)>(dlsym(RTLD_NEXT, __func__));
    return real(program, kernel_name, errcode_ret);
}

TEST_CASE("every rung is exact at awkward sizes") {
    // The last three need no copy of A or B, a copy of B alone, and copies of both.
    const Sizes all_sizes[] = {{1, 1, 1}, {1, 1000, 1}, {64, 64, 32}, {33, 67, 48}, {131, 70, 203}};
    const steps::Lab lab{steps::choose_device()};
    for (const Rung& rung : all_rungs()) {
        for (const Sizes& sizes : all_sizes) {
            check_exact(lab, rung, sizes);
        }
    }
}

TEST_CASE("the shapes for NVIDIA GPUs and for AVX-512 are exact on this device too") {
    const Sizes sizes{131, 133, 27};
    SKIP_UNLESS(steps::group_size(steps::choose_device(), 128) == 128, "needs groups of 128");
    const steps::Lab lab{steps::choose_device()};
    check_exact(lab, rung_named("pipelined"), sizes, {{.tile = {128, 128, 8}, .patch = {8, 16}}});
    check_exact(lab, rung_named("packed_panels"), sizes, {{.tile = {8, 32}, .patch = {8, 32}}});
}

TEST_CASE("tiles are exact however the last wave is cut") {
    const steps::Lab lab{steps::choose_device()};
    // Twelve tiles of 25 iterations: none cut, some, all, and one iteration for each group.
    for (const std::size_t wave : {0, 1, 5, 7, 12, 13, 100, 1000}) {
        INFO("a wave of ", wave);
        check_exact(lab, rung_named("stream_k"), {19, 29, 99},
                    {{.tile = {8, 8, 4}, .patch = {4, 4}, .wave = wave}});
        check_exact(lab, rung_named("thin"), {11, 29, 99},
                    {{.tile = {4, 8, 4}, .patch = {4, 4}, .wave = wave}});
    }
}

TEST_CASE("the pieces of a GPU's shapes are exact on this device too") {
    SKIP_UNLESS(steps::group_size(steps::choose_device(), 256) == 256, "needs groups of 256");
    const steps::Lab lab{steps::choose_device()};
    check_exact(lab, rung_named("stream_k"), {35, 132, 100},
                {{.tile = {16, 128, 16}, .patch = {4, 8}, .wave = 4}});
    check_exact(lab, rung_named("thin"), {3, 70, 300});
    check_exact(lab, rung_named("thin"), {21, 7, 1001});
}

TEST_CASE("cache blocks are exact over many blocks and several iterations along k") {
    const steps::Lab lab{steps::choose_device()};
    const std::size_t width = vector_width(lab.device);
    for (const Sizes& sizes : {Sizes{37, 131, 50}, Sizes{12, 4 * width, 14}}) {
        check_exact(lab, rung_named("cache_blocks"), sizes,
                    {{.tile = {12, 4 * width, 7}, .patch = {6, 2 * width}}});
    }
}

TEST_CASE("a lost piece and a block that forgets its earlier sums both fail") {
    const KernelCopy kernels;
    kernels.replace("13_fast_matmul/tuned/pieces.cl", "slot < end ?", "slot + 1 < end ?");
    kernels.replace("13_fast_matmul/tuned/13_cache_blocks.cl", "start == 0", "true");
    for (const char* name : {"thin", "cache_blocks"}) {
        check_fails(
            run_program("13_fast_matmul", {"--m", "3", "--n", "35", "--k", "20011", "--variant",
                                           name, "--kernel-dir", kernels.text()}),
            "are wrong");
    }
}

TEST_CASE("a counter that is not set back to zero fails") {
    const KernelCopy kernels;
    kernels.replace("13_fast_matmul/tuned/13_cache_blocks.cl", "get_global_size(0) - 1",
                    "get_global_size(0)");
    check_fails(run_rung("cache_blocks", {"--kernel-dir", kernels.text()}), "counter");
}

TEST_CASE("the tuned rungs transpose and scale in whole tiles and in pieces") {
    const steps::Lab lab{steps::choose_device()};
    const std::size_t width = vector_width(lab.device);
    const std::pair<const char*, Shape> rungs[] = {
        {"stream_k", {.tile = {8, 8, 4}, .patch = {4, 4}, .wave = 7}},
        {"thin", {.tile = {4, 8, 4}, .patch = {4, 4}, .wave = 7}},
        {"cache_blocks", {.tile = {102, 4 * width, 14}, .patch = {6, 2 * width}}}};
    // In the second, the rows of every matrix are whole float4s.
    const Task tasks[] = {{{107, 77, 31}, {.transpose_a = true, .alpha = 2, .beta = -3}},
                          {{20, 44, 36}, {.transpose_a = true, .transpose_b = true, .beta = 1}},
                          {{19, 77, 31}, {.transpose_b = true, .alpha = -0.5F}}};
    for (const auto& named : rungs) {
        for (const Task& task : tasks) {
            INFO(named.first);
            const Multiplier multiplier{lab, rung_named(named.first), task, {named.second}};
            check_matmul(lab, {task.sizes.m, task.sizes.n, task.sizes.k}, task.options,
                         [&](const auto&... buffers) { multiplier.enqueue(buffers...); });
        }
    }
}

TEST_CASE("the call is right for any sequence of sizes and options") {
    const steps::Lab lab{steps::choose_device()};
    const std::array<std::size_t, 3> all_sizes[] = {
        {35, 13, 50}, {1, 14, 33}, {24, 1, 9}, {8, 9, 1}};
    for (const float beta : {0.0F, -2.0F, 0.0F}) {
        for (const auto& sizes : all_sizes) {
            for (const int transposes : {0, 1, 2, 3}) {
                check_matmul(lab, sizes, {transposes % 2 == 1, transposes >= 2, 1 + beta, beta});
            }
        }
    }
}

TEST_CASE("the call makes no kernel for a size that it has seen or for another alpha") {
    const steps::Lab lab{steps::choose_device()};
    constexpr std::size_t longest = 4200;  // More sizes than the call keeps plans for.
    const cl::Buffer ones = lab.upload(std::vector(9 * longest, 1.0F));
    const cl::Buffer c = lab.output<float>(81);
    const auto kernels_made_for = [&](float alpha) {
        kernels_made = 0;
        for (std::size_t k = 1; k <= longest; ++k) {
            steps::matmul(lab, ones, ones, c, 9, 9, k, {.alpha = alpha});
        }
        check_matches(steps::compare(lab.download<float>(c), std::vector(81, alpha * longest)));
        return kernels_made;
    };
    const std::size_t at_first = kernels_made_for(2);
    CHECK(at_first > 0);
    CHECK(at_first < 100);
    CHECK(kernels_made_for(3) == 0);
}

TEST_CASE("with an alpha of zero or no depths the call only scales C") {
    const steps::Lab lab{steps::choose_device()};
    const cl::Buffer nans = lab.upload(std::vector(6, std::numeric_limits<float>::quiet_NaN()));
    for (const float beta : {0.0F, 1.0F, -2.0F}) {
        const cl::Buffer c = lab.upload<float>({1, 2, 3, 4, 5, 6});
        steps::matmul(lab, nans, nans, c, 2, 3, 2, {.alpha = 0, .beta = beta});
        steps::matmul(lab, {}, {}, c, 3, 2, 0, {.transpose_a = true, .beta = beta});
        const float square = beta * beta;
        check_matches(steps::compare(lab.download<float>(c), {square, 2 * square, 3 * square,
                                                              4 * square, 5 * square, 6 * square}));
    }
}

TEST_CASE("the program checks transposes and scaling and only the tuned rungs take them") {
    const Words options = {"--transpose", "both", "--scale"};
    check_passes(run_program("13_fast_matmul", join(small_run, options)));
    check_refuses(run_rung("naive", options), 77, "only rungs 11 to 13");

    const KernelCopy kernels;
    kernels.replace("13_fast_matmul/tuned/13_cache_blocks.cl", "beta * read_vector", "read_vector");
    check_fails(run_rung("cache_blocks", join(options, {"--kernel-dir", kernels.text()})),
                "are wrong");
}

TEST_CASE("Oclgrind finds no fault in transposes and scaling on a very small device") {
    NEEDS_OCLGRIND();
    check_clean(run_under_oclgrind(
        "13_fast_matmul", {"--m", "3", "--n", "21", "--k", "37", "--transpose", "both", "--scale"},
        {"--max-wgsize", "1", "--local-mem-size", "1024"}));
}

TEST_CASE("Oclgrind finds no fault in the rungs that only some sizes take") {
    NEEDS_OCLGRIND();
    for (const char* name : {"stream_k", "thin", "cache_blocks"}) {
        check_clean(run_under_oclgrind("13_fast_matmul",
                                       {"--m", "5", "--n", "37", "--k", "41", "--variant", name}));
    }
    // Two tiles of three iterations, two for each group: the second has a piece of each tile.
    check_clean(run_under_oclgrind("13_fast_matmul",
                                   {"--m", "4", "--n", "64", "--k", "70", "--variant", "thin"}));
}

TEST_CASE("the CPU rungs are right with the widest vectors") {
    const KernelCopy kernels;
    for (const std::string file : {"09_micro_kernel.cl", "10_packed_panels.cl"}) {
        kernels.replace("13_fast_matmul/" + file, "#if VECTOR_WIDTH == 16",
                        "#undef VECTOR_WIDTH\n#define VECTOR_WIDTH 16\n#if 1");
    }
    for (const char* name : {"micro_kernel", "packed_panels"}) {
        check_passes(run_rung(name, {"--kernel-dir", kernels.text()}));
    }
}

TEST_CASE("an infinity spoils only its own row and column") {
    // Padding must be zeros on both sides: anything else times infinity would spread NaN.
    const Sizes sizes{5, 5, 3};
    constexpr float infinity = std::numeric_limits<float>::infinity();
    std::vector<float> ones(15, 1);
    ones.back() = infinity;
    const steps::Lab lab{steps::choose_device()};
    for (const char* name : {"pipelined", "packed_panels", "stream_k", "thin", "cache_blocks"}) {
        check_product(lab, rung_named(name), sizes, ones, ones);
    }
}

TEST_CASE("a plain rung is one file and a tuned rung names the others that it is built with") {
    for (const Rung& rung : all_rungs()) {
        CHECK((rung.files.size() == 1) == (rung.number <= 10));
        std::string needs;
        for (std::size_t i = 0; i + 1 < rung.files.size(); ++i) {
            needs += i == 0 ? "// Needs: " : ", ";
            needs += std::filesystem::path{rung.files[i].path}.filename().string();
        }
        const std::string_view source = rung.files.back().source;
        CHECK(needs == (source.starts_with("// Needs") ? source.substr(0, source.find('\n')) : ""));
    }
}

TEST_CASE("the check finds one wrong element in any row") {
    const Sizes sizes{40, 23, 57};
    for (const Values values : {Values::whole, Values::fractions}) {
        const Problem problem{sizes, values, 7};
        const std::vector<float> right = reference(sizes, problem.a(), problem.b());
        check_matches(problem.check(right));
        for (std::size_t row = 0; row < sizes.m; ++row) {
            for (const float error : {0.01F, std::numeric_limits<float>::quiet_NaN()}) {
                std::vector<float> wrong = right;
                wrong[row * sizes.n + row % sizes.n] += error;
                const steps::Check check = problem.check(wrong);
                CHECK_FALSE(check.passed);
                CHECK(contains(check.detail, "in row " + std::to_string(row) + ","));
            }
        }
    }
}

TEST_CASE("the copies keep device memory within twice the matrices") {
    for (const Sizes& sizes : {Sizes{1024, 1024, 1024}, Sizes{4093, 4099, 4091}}) {
        for (const Rung& rung : all_rungs()) {
            const std::vector<std::uint64_t> bytes =
                buffer_bytes(rung, steps::choose_device(), sizes);
            CHECK(std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0}) <=
                  2 * sizeof(float) * (sizes.m * sizes.k + sizes.k * sizes.n + sizes.m * sizes.n));
        }
    }
}

TEST_CASE("a kernel that rounds its inputs to ten bits fails") {
    const KernelCopy kernels;
    kernels.replace("13_fast_matmul/01_naive.cl", "a_row[i]",
                    "as_float(as_uint(a_row[i]) & 0xFFFFE000)");
    check_fails(run_rung("naive", {"--kernel-dir", kernels.text()}), "are wrong");
}

TEST_CASE("a kernel that drops the last depth fails") {
    const KernelCopy kernels;
    kernels.replace("13_fast_matmul/10_packed_panels.cl", "depth < k", "depth < k - 1");
    check_fails(run_rung("packed_panels", {"--kernel-dir", kernels.text()}), "are wrong");
}

TEST_CASE("Oclgrind finds the race when double buffering loses a buffer") {
    NEEDS_OCLGRIND();
    const KernelCopy kernels;
    kernels.replace("13_fast_matmul/07_double_buffer.cl", "iteration % 2", "0");
    const Run run = run_under_oclgrind(
        "13_fast_matmul",
        join(small_run, {"--variant", "double_buffer", "--kernel-dir", kernels.text()}));
    CHECK_MESSAGE(contains(run.err, "data race"), run.transcript());
}

TEST_CASE("a rung that does not fit is skipped by name with the limit that it needs") {
    NEEDS_OCLGRIND();
    const Words tiny = {"--m", "3", "--n", "3", "--k", "3"};
    check_refuses(run_under_oclgrind("13_fast_matmul", join(tiny, {"--variant", "pipelined"}),
                                     {"--max-wgsize", "8"}),
                  77, "pipelined needs groups of 32 work-items");
    const Run ladder = run_under_oclgrind("13_fast_matmul", tiny, {"--max-wgsize", "8"});
    check_passes(ladder, "Skipped: warp_tiles needs groups of 32 work-items");
    CHECK(ladder.last_line() == "PASS: 8 of 8 checks");
}

TEST_CASE("--tune checks every shape and names the fastest") {
    const Words tune = {"--tune"};
    check_passes(run_rung("local_tiles", tune), "Fastest: {.tile = {");

    const KernelCopy kernels;
    kernels.replace("13_fast_matmul/03_local_tiles.cl", "= sum;", "= SIDE == 4 ? 0 : sum;");
    check_fails(run_rung("local_tiles", join(tune, {"--kernel-dir", kernels.text()})),
                "WRONG  3 local_tiles, 4x4x4");
}

TEST_CASE("an unknown rung and an overflowing size are refused") {
    check_refuses(run_rung("fastest"), 2, "--variant");
    check_refuses(run_program("13_fast_matmul", {"--m", "65536", "--k", "32768"}), 2, "2147483647");
}
