// Typical wrong host code, and the diagnosis that each must get.
#include <steps/device.hpp>

#include "exercises/checker.hpp"

using namespace steps::test;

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

TEST_CASE("a result from the host fails although a kernel ran and was read") {
    check_diagnosis(
        check_edited("dot_product", {{"std::accumulate(totals.begin(), totals.end(), 0)",
                                      "std::inner_product(a.begin(), a.end(), b.begin(), 0)"}}),
        {"did not come from the device"});
}

TEST_CASE("host code that checks the device's result itself passes") {
    check_passes(
        check_edited("outer_product",
                     {{"return table;", "if (table[0] != a[0] * b[0]) throw 1; return table;"}}));
}

TEST_CASE("a range that is swapped is named") {
    const std::string range = "steps::round_up(b.size(), 8), steps::round_up(a.size(), 8)";
    check_diagnosis(check_edited("outer_product", {{range, "a.size(), b.size()"}}),
                    {"dimensions 0 and 1 are swapped"});
}

TEST_CASE("a time in a wrong unit or of a part of the launch fails") {
    check_diagnosis(check_edited("time_kernel", {{"1e6", "1e3"}}), {"Wrong value"});
    check_diagnosis(check_edited("time_kernel", {{"NDRange{count}", "NDRange{1}"}}),
                    {"did not cover all 64"});
}

TEST_CASE("pretend devices work with the bindings and with any query") {
    check_passes(check_text("pick_device", R"(
        cl_device_id pick_device() {
            cl::Device best;
            cl_uint most = 0;
            for (const cl::Device& device : steps::list_devices()) {
                steps::describe(device);
                const cl_uint score = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() +
                                      (device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_GPU ? 1000 : 0);
                if (device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() > 0 && score > most) {
                    most = score;
                    best = device;
                }
            }
            return best();
        })"));
    check_diagnosis(
        check_edited("pick_device",
                     {{"    cl_uint units", "cl::Context{cl::Device{device}}; cl_uint units"}}),
        {"only answers queries"});
}

TEST_CASE("a kernel that is asked for by another name is reported") {
    check_diagnosis(check_edited("outer_product", {{"void multiply", "void times"}}), {"spelling"});
}

TEST_CASE("a buffer that is too small is given its size and the size that it needs") {
    const std::string bytes = "values.size() * sizeof(cl_int)";
    check_diagnosis(check_edited("create_buffers", {{bytes, "values.size()"}}),
                    {"has 37 bytes, and needs 148"});
    check_diagnosis(check_edited("create_buffers", {{"READ_ONLY, bytes", "READ_ONLY, 37"}}),
                    {"has 37 bytes, and this call needs 148"});
}

TEST_CASE("a supplied kernel is not blamed for what the host gave it") {
    const Run run = check_text("chain_kernels",
                               solution("chain_kernels", {{"NDRange{a.size()}", "NDRange{48}"}}));
    check_diagnosis(run, {"The kernel is the checker's", "48 work-items", "148 bytes"});
    CHECK_FALSE(contains(run.out, "Check that index"));
}

TEST_CASE("taking an empty platform for an error fails on any machine") {
    check_diagnosis(check_edited("count_devices", {{"status != CL_DEVICE_NOT_FOUND", "true"}}),
                    {"[] [CPU]", "CL_DEVICE_NOT_FOUND"});
}

TEST_CASE("a read of elements for bytes points at the unread tail") {
    check_diagnosis(check_edited("read_back", {{"count * sizeof(float)", "count"}}),
                    {"only the tail is wrong, from element 9", "36 bytes of a buffer of 144"});
}

TEST_CASE("an argument of the wrong type is named") {
    check_diagnosis(check_text("argument_types", starter("argument_types")),
                    {"argument 1 is a float", "bits of an integer"});
    check_diagnosis(
        check_text("argument_types", starter("argument_types", {{"1, 2)", "1, 2.0F)"}})),
        {"argument 2 is a float", "8 bytes"});
    check_diagnosis(
        check_edited("launch_chunks", {{"cl::Buffer, cl_uint>", "cl::Buffer, std::size_t>"}}),
        {"argument 1 is a uint of 4 bytes", "a size_t has 8", "cl_uint"});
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

    const std::string stray = solution("outer_product", {{"row < rows && ", ""}});
    check_diagnosis(check_text("outer_product", stray),
                    {"out of bounds", place_of(stray, "a[row]")});

    const std::string unset = solution("dot_product", {{"int mine = 0", "int mine"}});
    check_diagnosis(check_text("dot_product", unset), {"Value never set", "my answer:"});
}

TEST_CASE("a buffer that the host fills counts as set") {
    const Edits edits{
        {"WRITE_ONLY", "READ_WRITE"},
        {"] = sums[0]", "] += sums[0]"},
        {"    partial_sums(cl",
         "queue.enqueueFillBuffer(total_buffer, 0, 0, 4 * totals.size()); partial_sums(cl"}};
    check_passes(check_edited("dot_product", edits));
}

TEST_CASE("right host code in another style passes") {
    // Buffers from iterators and cl::copy work by maps, events and queues of their own.
    const std::string text = R"cpp(
        static const char* source = R"(
            kernel void dot_all(global const int* a, global const int* b, global int* sum) {
                local int ours;
                if (get_local_id(0) == 0) ours = 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                atomic_add(&ours, a[get_global_id(0)] * b[get_global_id(0)]);
                barrier(CLK_LOCAL_MEM_FENCE);
                if (get_local_id(0) == 0) atomic_add(sum, ours);
            })";
        int dot_product(const cl::Device& device, const std::vector<int>& a, const std::vector<int>& b) {
            cl::Context context{device};
            cl::CommandQueue queue{context};
            cl::Program program{context, source};
            program.build();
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
