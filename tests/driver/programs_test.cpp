// Programs, kernels and launches on the simulated GPU.
#include "driver/gpu.hpp"

using namespace steps::test;

namespace {

struct Parcel {
    cl_char tag;
    cl_long amount;
};

cl::Program from_binary(const Gpu& gpu, const std::vector<unsigned char>& binary) {
    cl::Program program{gpu.context, {gpu.device}, cl::Program::Binaries{binary}};
    program.build();
    return program;
}

}  // namespace

TEST_CASE("a failed build has a log and bad options have their own error") {
    passes([](Gpu& gpu) {
        const cl::Program typo{gpu.context, "kernel void k() { retrun; }"};
        CHECK(code_of([&] { typo.build(); }) == CL_BUILD_PROGRAM_FAILURE);
        CHECK(contains(typo.getBuildInfo<CL_PROGRAM_BUILD_LOG>(gpu.device), "'retrun'"));
        CHECK(code_of([&] { kernel_of(typo, "k"); }) == CL_INVALID_PROGRAM_EXECUTABLE);
        CHECK(code_of([&] { typo.build("-fast"); }) == CL_INVALID_BUILD_OPTIONS);
        CHECK(code_of([&] { kernel_of(gpu.program, "k"); }) == CL_INVALID_KERNEL_NAME);

        const cl::Kernel kernel = kernel_of(gpu.program, "bump");
        CHECK(code_of([&] { gpu.program.build(); }) == CL_INVALID_OPERATION);
    });
}

TEST_CASE("a kernel describes its parameters and takes only arguments that fit") {
    passes([](Gpu& gpu) {
        const cl::Kernel move = kernel_of(gpu.program, "move");
        CHECK(move.getArgInfo<CL_KERNEL_ARG_NAME>(0) == "from");
        CHECK(move.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(0) == "int*");
        CHECK(move.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(0) == CL_KERNEL_ARG_ADDRESS_GLOBAL);
        CHECK(move.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(0) ==
              (CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT));

        const cl::Buffer out = gpu.upload(Ints(4));
        cl::Kernel unpack = kernel_of(gpu.program, "unpack", out, cl::Local(16), Parcel{1, 20},
                                      cl_int3{{0, 0, 300}});
        CHECK(unpack.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(gpu.device) == 416);
        CHECK(code_of([&] { unpack.setArg(0, cl_long{12}); }) == CL_INVALID_MEM_OBJECT);
        CHECK(code_of([&] { unpack.setArg(1, out); }) == CL_INVALID_ARG_VALUE);
        CHECK(code_of([&] { unpack.setArg(2, 5); }) == CL_INVALID_ARG_SIZE);
        CHECK(code_of([&] { unpack.setArg(4, 5); }) == CL_INVALID_ARG_INDEX);
        gpu.queue.enqueueNDRangeKernel(unpack, 0, 4);
        CHECK(gpu.download(out) == Ints(4, 642));
    });
}

TEST_CASE("a launch that the specification forbids gets its error") {
    passes([](Gpu& gpu) {
        const cl::Buffer a = gpu.upload(Ints(2));
        const auto launch = [&](const cl::Kernel& kernel, cl::NDRange range, cl::NDRange group) {
            return code_of([&] { gpu.queue.enqueueNDRangeKernel(kernel, {}, range, group); });
        };
        const cl::Kernel sizes = kernel_of(gpu.program, "group_size", a);
        CHECK(launch(sizes, 10, 4) == CL_INVALID_WORK_GROUP_SIZE);
        CHECK(launch(sizes, {64, 64}, {64, 32}) == CL_INVALID_WORK_GROUP_SIZE);
        CHECK(launch(sizes, 2048, 2048) == CL_INVALID_WORK_ITEM_SIZE);
        CHECK(launch(sizes, {}, {}) == CL_INVALID_WORK_DIMENSION);
        CHECK(launch(kernel_of(gpu.program, "move", a), 1, 1) == CL_INVALID_KERNEL_ARGS);
        const cl::Kernel greedy =
            kernel_of(gpu.program, "unpack", a, cl::Local(48 * 1024), Parcel{}, cl_int3{});
        CHECK(launch(greedy, 4, 2) == CL_INVALID_WORK_GROUP_SIZE);
        CHECK(launch(greedy, 4, 4) == CL_OUT_OF_RESOURCES);

        CHECK(launch(sizes, 0, {}) == CL_SUCCESS);
        CHECK(gpu.download(a) == Ints{0, 0});
        CHECK(launch(sizes, {96, 6}, {}) == CL_SUCCESS);
        CHECK(gpu.download(a) == Ints{96, 2});
    });
}

TEST_CASE("a launch with an argument that was released is a fault") {
    on_simulated_gpu({1, {"bump is launched after its argument `a` was released"}}, [](Gpu& gpu) {
        const cl::Kernel kernel = kernel_of(gpu.program, "bump", gpu.upload({0}));
        CHECK(code_of([&] { gpu.queue.enqueueNDRangeKernel(kernel, 0, 1); }) ==
              CL_INVALID_KERNEL_ARGS);
    });
}

TEST_CASE("printf writes to the program's standard output") {
    on_simulated_gpu({0, {"Hello from a kernel, 7 times."}}, [](Gpu& gpu) {
        gpu.queue.enqueueNDRangeKernel(kernel_of(gpu.program, "greet", 7), 0, 1);
    });
}

TEST_CASE("a binary runs without its included file and a damaged one is refused") {
    on_simulated_gpu({1, {"Data race", "shift.h:2: a[i] = a[i + 1] + STEP;"}}, [](Gpu& gpu) {
        std::vector<unsigned char> binary;
        {
            const ScratchDir folder;
            write_file(folder.path() / "shift.h",
                       "void shift(global int* a, int i) {\na[i] = a[i + 1] + STEP;\n}\n");
            const std::string options = "-D STEP=7 -I \"" + folder.text() + '"';
            const char* source =
                "#include \"shift.h\"\nkernel void k(global int* a) { shift(a, get_global_id(0)); "
                "}";
            binary = gpu.build(source, options.c_str()).getInfo<CL_PROGRAM_BINARIES>().at(0);
        }
        const cl::Buffer a = gpu.upload(Ints(65));
        gpu.queue.enqueueNDRangeKernel(kernel_of(from_binary(gpu, binary), "k", a), 0, 64);
        CHECK(gpu.download(a)[63] == 7);

        binary[binary.size() / 2] ^= 1;
        CHECK(code_of([&] { from_binary(gpu, binary); }) == CL_INVALID_BINARY);
        CHECK(code_of([&] { from_binary(gpu, {0x7F, 'E', 'L', 'F'}); }) == CL_INVALID_BINARY);
    });
}

TEST_CASE("sources that were compiled apart are linked and keep their own names and lines") {
    on_simulated_gpu({1, {"Read out of bounds", "return a[0] + a[own()];"}}, [](Gpu& gpu) {
        const cl::Program library{gpu.context,
                                  "static int own() { return 5; }\n"
                                  "int pick(global int* a) {\nreturn a[0] + a[own()];\n}"};
        const cl::Program header{gpu.context, "int pick(global int* a);"};
        const cl::Program caller{gpu.context,
                                 "#include \"lib/pick.h\"\nstatic int own() { return 100; }\n"
                                 "kernel void k(global int* a) { a[0] = pick(a) + own(); }"};
        const char* name = "lib/pick.h";
        library.compile();
        REQUIRE(clCompileProgram(caller(), 0, nullptr, "", 1, &header(), &name, nullptr, nullptr) ==
                CL_SUCCESS);
        const cl::Buffer a = gpu.upload({1});
        gpu.queue.enqueueNDRangeKernel(kernel_of(cl::linkProgram(caller, library), "k", a), 0, 1);
        CHECK(gpu.download(a) == Ints{101});

        cl_int code = CL_SUCCESS;
        const cl::Program alone{
            clLinkProgram(gpu.context(), 0, nullptr, "", 1, &caller(), nullptr, nullptr, &code)};
        CHECK(code == CL_LINK_PROGRAM_FAILURE);
        CHECK(
            contains(alone.getBuildInfo<CL_PROGRAM_BUILD_LOG>(gpu.device), "pick is not defined"));
    });
}

#ifdef CL_VERSION_3_0
namespace {

constexpr const char* newer_kernels = R"(
global int launches = 0;
kernel void lanes(global int* a) { a[get_global_id(0)] = sub_group_reduce_add(1); }
kernel void count(global int* a) { a[0] = ++launches; }
kernel void parent(global int* a) {
    a[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(2),
                          ^{ a[1 + get_global_id(0)] = 7; });
})";

}  // namespace

TEST_CASE("a sub-group has 32 work-items and a program's variables last between launches") {
    passes([](Gpu& gpu) {
        const cl::Program program = gpu.build(newer_kernels, "-cl-std=CL2.0");
        const cl::Buffer a = gpu.upload(Ints(40));
        const cl::Kernel lanes = kernel_of(program, "lanes", a);
        const std::size_t group = 40;
        std::size_t count = 0;
        clGetKernelSubGroupInfo(lanes(), gpu.device(), CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
                                sizeof group, &group, sizeof count, &count, nullptr);
        CHECK(count == 2);
        gpu.queue.enqueueNDRangeKernel(lanes, 0, group, group);
        for (int turn = 0; turn < 3; ++turn) {
            gpu.queue.enqueueNDRangeKernel(kernel_of(program, "count", a), 0, 1);
        }
        const Ints result = gpu.download(a);
        CHECK(Ints{result[0], result[31], result[32]} == Ints{3, 32, 8});
    });
}

TEST_CASE("a kernel enqueues its child once there is a queue on the device") {
    passes([](Gpu& gpu) {
        const cl::Buffer a = gpu.upload(Ints(3));
        const cl::Kernel parent = kernel_of(gpu.build(newer_kernels, "-cl-std=CL2.0"), "parent", a);
        gpu.queue.enqueueNDRangeKernel(parent, 0, 1);
        CHECK(gpu.download(a)[0] != 0);

        const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                                  CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT |
                                                      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                                  0};
        const cl::CommandQueue on_device{
            clCreateCommandQueueWithProperties(gpu.context(), gpu.device(), properties, nullptr)};
        gpu.queue.enqueueNDRangeKernel(parent, 0, 1);
        CHECK(gpu.download(a) == Ints{0, 7, 7});
        CHECK(code_of([&] { gpu.bump(on_device, a, 1); }) == CL_INVALID_COMMAND_QUEUE);
    });
}
#endif
