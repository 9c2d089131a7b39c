// The listings of docs/opencl-c.md give the values that their comments claim.
#include <cstddef>
#include <string>
#include <vector>

#include <steps/device.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "support/test.hpp"

namespace {

void check_listing(const std::string& name, const std::vector<cl_int>& expected,
                   std::size_t work_items = 1) {
    const cl::Device device = steps::choose_device();
    const cl::Context context{device};
    cl::CommandQueue queue{context, device};
    const std::string source =
        steps::test::read_file(steps::test::source_dir() / "docs/opencl-c.cl");
    const cl::Program program = steps::build_program(context, {{"opencl-c.cl", source}});
    cl::KernelFunctor<cl::Buffer> kernel{program, name};

    const std::size_t bytes = steps::size_in_bytes(expected);
    const cl::Buffer out{context, CL_MEM_WRITE_ONLY, bytes};
    steps::poison(queue, out);
    kernel(cl::EnqueueArgs{queue, cl::NDRange{work_items}, cl::NDRange{work_items}}, out);
    std::vector<cl_int> got(expected.size());
    queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes, got.data());
    steps::test::check_matches(steps::compare(got, expected));
}

}  // namespace

TEST_CASE("the listing on address spaces shares a value within its group") {
    const std::size_t work_items = steps::group_size(steps::choose_device(), 2);
    check_listing("spaces", std::vector<cl_int>(work_items, 10), work_items);
}

TEST_CASE("the listing on vectors gives the values in its comments") {
    check_listing("vectors", {10, 20, 30, 40, 4, 3, 2, 1, 3, 4, 1, 2, 0, 0, -1, -1, 1, 2, 30, 40});
}

TEST_CASE("the listing on conversions gives the values in its comments") {
    check_listing("conversions",
                  {-1, 0, 2, 300, -2, 0, 3, 300, 0, 0, 2, 255, 0, 0, 4, 254, 0x3f800000, 510});
}

TEST_CASE("the listing on structs gives the sizes in its comments") {
    check_listing("structs", {16, 32, sizeof(cl_float4)});
}
