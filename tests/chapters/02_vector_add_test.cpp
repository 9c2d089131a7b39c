#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/random.hpp>

#include "02_vector_add/vector_add.hpp"
#include "support/contract.hpp"

using namespace steps::test;
using namespace vector_add;

Chapter steps::test::chapter_under_test() {
    return {.name = "02_vector_add",
            .small_run = {"--size", "1009"},
            .size_options = {"--size"},
            .huge_run = {"--size", "2000000000"}};
}

TEST_CASE("every element is added at awkward sizes and sums wrap as in C++") {
    const cl::Device device = steps::choose_device();
    steps::Random random{2};
    for (const std::size_t size : {1, 63, 64, 65, 100'003}) {
        const Vector a = random.integers<cl_uint>(size, 0, 0xFFFFFFFF);
        const Vector b = random.integers<cl_uint>(size, 0, 0xFFFFFFFF);
        Vector expected;
        for (std::size_t i = 0; i < size; ++i) {
            expected.push_back(a[i] + b[i]);
        }
        check_matches(steps::compare(add(device.get(), embedded_source(), a, b), expected));
    }
}

TEST_CASE("the worked example shows its sums and the machine's counts") {
    const Run run = run_program("02_vector_add");
    check_passes(run, "sum[2047] = 2 + 3 = 5");
    check_passes(run, "devices: " + std::to_string(steps::list_devices().size()));
}

TEST_CASE("an index mistake that constant inputs hide is caught by random ones") {
    const KernelCopy kernels;
    kernels.replace("02_vector_add/vector_add.cl", "b[i]", "b[0]");
    const Run run = run_program("02_vector_add", {"--kernel-dir", kernels.text()});
    check_fails(run, "ok    worked example");
    check_fails(run, "WRONG 1000003 random pairs");
}

TEST_CASE("a failing call is named with its code") {
    const KernelCopy kernels;
    kernels.replace("02_vector_add/vector_add.cl", "void vector_add", "void vector_sum");
    check_refuses(run_program("02_vector_add", {"--kernel-dir", kernels.text()}), 3,
                  "clCreateKernel failed with CL_INVALID_KERNEL_NAME (-46)");
}

TEST_CASE("a kernel file saved with a byte order mark and CRLF still builds") {
    const KernelCopy kernels;
    kernels.replace("02_vector_add/vector_add.cl", "\n", "\r\n");
    const std::filesystem::path file = kernels.path() / "02_vector_add/vector_add.cl";
    write_file(file, "\xEF\xBB\xBF" + read_file(file));
    check_passes(run_program("02_vector_add", {"--size", "5", "--kernel-dir", kernels.text()}));
}

TEST_CASE("the build log names the file and line on a driver that ignores line directives") {
    NEEDS_OCLGRIND();
    const KernelCopy kernels;
    kernels.replace("02_vector_add/vector_add.cl", "b[i]", "c[i]");
    check_refuses(run_under_oclgrind("02_vector_add", {"--kernel-dir", kernels.text()}), 3,
                  "vector_add.cl:7:25");
}

TEST_CASE("vectors of different lengths are refused") {
    CHECK_THROWS_AS(add(steps::choose_device().get(), embedded_source(), Vector(3), Vector(4)),
                    steps::InputError);
}
