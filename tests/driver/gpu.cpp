#include "driver/gpu.hpp"

#include <cstdlib>
#include <iostream>
#include <numeric>
#include <sstream>

#include "inspect/inspector.hpp"

namespace steps::test {
namespace {

constexpr const char* reached_the_end = "The case has reached its end.";

std::string on_one_line(const std::string& text) {
    std::istringstream stream{text};
    std::string line;
    for (std::string word; stream >> word;) {
        line += word + ' ';
    }
    return line;
}

}  // namespace

Ints counting(std::size_t count) {
    Ints values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

cl_int code_of(const std::function<void()>& call) {
    try {
        call();
        return CL_SUCCESS;
    } catch (const cl::Error& error) {
        return error.err();
    }
}

Gpu::Gpu() : program{build(read_file(source_dir() / "tests/driver/kernels.cl"))} {}

cl::Program Gpu::build(const std::string& source, const char* options) const {
    cl::Program built{context, source};
    built.build(options);
    return built;
}

cl::CommandQueue Gpu::new_queue(cl_command_queue_properties properties) const {
    return {context, device, properties};
}

cl::Buffer Gpu::upload(Ints values, cl_mem_flags flags) const {
    return {context, flags | CL_MEM_COPY_HOST_PTR, values.size() * sizeof(cl_int), values.data()};
}

Ints Gpu::download(const cl::Buffer& buffer) const {
    Ints values(buffer.getInfo<CL_MEM_SIZE>() / sizeof(cl_int));
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(cl_int), values.data());
    return values;
}

cl::Event Gpu::bump(const cl::CommandQueue& on, const cl::Buffer& buffer, std::size_t count,
                    const Events& waits, std::size_t first) const {
    cl::Event event;
    on.enqueueNDRangeKernel(kernel_of(program, "bump", buffer), first, count, cl::NullRange, &waits,
                            &event);
    return event;
}

cl::Buffer part_of(cl::Buffer buffer, std::size_t first, std::size_t count) {
    const cl_buffer_region region{first * sizeof(cl_int), count * sizeof(cl_int)};
    return buffer.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
}

void on_simulated_gpu(const Expected& expected, const std::function<void(Gpu&)>& program) {
    if (std::getenv("STEPS_SIMULATOR") != nullptr) {
        Gpu gpu;
        gpu.bump(gpu.queue, gpu.upload({0}), 1);  // The inspector wants at least one launch.
        program(gpu);
        std::cout << reached_the_end << std::endl;  // NOLINT(performance-avoid-endl)
        return;
    }
    NEEDS_INSPECTOR();
    const std::string name = doctest::getContextOptions()->currentTest->m_name;
    const Run run = run_program(
        "inspect", {"--", (build_dir() / "tests/driver_test").string(), "--test-case=" + name});
    INFO(run.transcript());
    CHECK(run.exit_code == expected.exit_code);
    CHECK(contains(run.out, reached_the_end) == (expected.exit_code != 3));
    CHECK_FALSE(contains(run.out, "ERROR:"));
    for (const std::string& words : expected.words) {
        CHECK_MESSAGE(contains(on_one_line(run.out + run.err), words), words);
    }
}

}  // namespace steps::test
