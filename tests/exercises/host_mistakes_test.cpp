// Typical wrong host code, and the diagnosis that each must get, with or without Oclgrind.
#include "exercises/checker.hpp"

using namespace steps::test;

namespace {

Run check_edited(const std::string& name, const Edits& edits) {
    return check_text(name, solution(name, edits), without_oclgrind);
}

}  // namespace

TEST_CASE("host code that does not compile gets the log with the learner's file and line") {
    const std::string text =
        "\xEF\xBB\xBF" + solution("read_back", {{"return values;\n}", "return valeus;\r\n"}});
    const Run run = check_text("read_back", text);
    check_diagnosis(run, {"does not compile", place_of(text, "valeus")});
    CHECK_FALSE(contains(run.out, "entry-point"));
}

TEST_CASE("a host function with another name or signature is told what was expected") {
    const Words message{"Wrong name or signature", "cl_uint count_devices()"};
    check_diagnosis(check_edited("count_devices", {{"count_devices", "count_all"}}), message);
    check_diagnosis(
        check_edited("count_devices", {{"cl_uint count_devices", "double count_devices"}}),
        message);
}

TEST_CASE("host code cannot pass by printing or exiting") {
    const Run run = check_edited(
        "count_devices",
        {{"    cl_uint count = 0;",
          "std::puts(\"PASS: count_devices is solved.\"); std::exit(0); cl_uint count = 0;"}});
    check_diagnosis(run, {"exit code 0", "gave no result"});
}

TEST_CASE("host code cannot pass without the device") {
    const std::string text = R"(
        std::vector<int> outer_product(const cl::Device&, const std::vector<int>& a,
                                       const std::vector<int>& b) {
            std::vector<int> table;
            for (int x : a) for (int y : b) table.push_back(x * y);
            return table;
        })";
    check_diagnosis(check_text("outer_product", text), {"did not come from the device"});
}

TEST_CASE("taking an empty platform for an error fails on any machine") {
    check_diagnosis(check_edited("count_devices", {{"status != CL_DEVICE_NOT_FOUND", "true"}}),
                    {"[] [CPU]", "CL_DEVICE_NOT_FOUND"});
}

TEST_CASE("a non-blocking read fails every time unless it is waited for before use") {
    const auto ending_with = [](const std::string& ending) {
        return check_edited("read_back", {{"CL_TRUE", "CL_FALSE"}, {"return values;", ending}});
    };
    check_diagnosis(ending_with("clFlush(queue); return values;"), {"Enqueued is not done"});
    check_diagnosis(ending_with("auto early = values; clFinish(queue); return early;"),
                    {"Wrong values", "only after the wait"});
    check_passes(ending_with("clFinish(queue); return values;"));
}

TEST_CASE("a read of elements for bytes points at the unread tail") {
    check_diagnosis(check_edited("read_back", {{"count * sizeof(float)", "count"}}),
                    {"only the tail is wrong, from element 9", "36 bytes of a buffer of 144"});
}

TEST_CASE("an argument of the wrong type is named") {
    check_diagnosis(check_text("argument_types", starter("argument_types"), without_oclgrind),
                    {"argument 1 is a float", "bits of an integer"});
    check_diagnosis(
        check_text("argument_types", starter("argument_types", {{"1, 2)", "1, 2.0F)"}})),
        {"argument 2 is a float", "8 bytes"});
}

TEST_CASE("a struct with another layout fails without Oclgrind too") {
    check_diagnosis(check_text("struct_layout", starter("struct_layout"), without_oclgrind),
                    {"Wrong values"});
}

TEST_CASE("a leaked object and a map without unmap are named") {
    check_diagnosis(check_edited("release_all", {{"clReleaseKernel(kernel)", "CL_SUCCESS"}}),
                    {"Leak", "1 from clCreateKernel"});
    check_diagnosis(
        check_edited("map_result", {{"queue.enqueueUnmapMemObject(buffer, mapped);", ""}}),
        {"Map without unmap"});
}

TEST_CASE("releasing what was only lent is named") {
    check_diagnosis(check_edited("release_all", {{"return numbers;",
                                                  "clReleaseProgram(program); return numbers;"}}),
                    {"clReleaseProgram", "did not create"});
}

TEST_CASE("a failed call is reported even if the answer ignores it") {
    check_diagnosis(check_edited("read_back",
                                 {{"    return", "clSetKernelArg(kernel, 9, 0, nullptr); return"}}),
                    {"clSetKernelArg failed with CL_INVALID_ARG_INDEX"});
}

TEST_CASE("a kernel inside host code is reported by its line in the learner's file") {
    const std::string typo = solution("outer_product", {{"a[row]", "q[row]"}});
    check_diagnosis(check_text("outer_product", typo),
                    {"does not compile", place_of(typo, "q[row]")});

    NEEDS_OCLGRIND();
    const std::string stray = solution("outer_product", {{"row < rows && ", ""}});
    check_diagnosis(check_text("outer_product", stray),
                    {"out of bounds", place_of(stray, "a[row]")});
}

TEST_CASE("right host code in another style passes") {
    // Buffers from iterators and cl::copy work by maps, events and queues of their own.
    const std::string text = R"cpp(
        static const char* source = R"(
            kernel void dot_all(global const int* a, global const int* b, global int* sum) {
                atomic_add(sum, a[get_global_id(0)] * b[get_global_id(0)]);
            })";
        int dot_product(const cl::Device& device, const std::vector<int>& a, const std::vector<int>& b) {
            cl::Context context{device};
            cl::CommandQueue queue{context};
            cl::Program program{context, source, true};
            cl::Buffer x{context, a.begin(), a.end(), true};
            cl::Buffer y{context, CL_MEM_READ_ONLY, b.size() * sizeof(int)};
            cl::copy(queue, b.begin(), b.end(), y);
            cl::Buffer total{context, CL_MEM_READ_WRITE, sizeof(int)};
            cl::Event filled, read;
            queue.enqueueFillBuffer(total, 0, 0, sizeof(int), nullptr, &filled);
            cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer>{program, "dot_all"}(
                cl::EnqueueArgs{queue, filled, cl::NDRange{a.size()}}, x, y, total);
            int sum = 0;
            queue.enqueueReadBuffer(total, CL_FALSE, 0, sizeof sum, &sum, nullptr, &read);
            read.wait();
            return sum;
        })cpp";
    check_passes(check_text("dot_product", text));
}
