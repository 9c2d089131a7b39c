// What the simulated GPU says of itself, what it lacks, and how long its objects live.
#include <algorithm>
#include <cstdio>
#include <thread>

#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <steps/device.hpp>

#include "driver/gpu.hpp"

using namespace steps::test;

TEST_CASE("the only device is a GPU that answers every query of OpenCL 3.0") {
    passes([](Gpu& gpu) {
        std::vector<cl::Platform> platforms;
        cl::Platform::get(&platforms);
        CHECK(platforms.size() == 1);
        CHECK(gpu.device.getInfo<CL_DEVICE_NAME>() == "Simulated GPU");
        CHECK(steps::is_gpu(gpu.device));
        CHECK(code_of([] { cl::Context{CL_DEVICE_TYPE_CPU}; }) == CL_DEVICE_NOT_FOUND);

        std::size_t size = 0;
        for (cl_device_info what = CL_DEVICE_TYPE; what <= 0x1072; ++what) {
            const bool is_unassigned = what == 0x105F || (what >= 0x106A && what <= 0x106E);
            CAPTURE(what);
            CHECK(clGetDeviceInfo(gpu.device(), what, 0, nullptr, &size) ==
                  (is_unassigned ? CL_INVALID_VALUE : CL_SUCCESS));
        }
        char name[4];
        CHECK(clGetDeviceInfo(gpu.device(), CL_DEVICE_NAME, sizeof name, name, nullptr) ==
              CL_INVALID_VALUE);
    });
}

TEST_CASE("no entry of the dispatch table is null") {
    passes([](Gpu& gpu) {
        constexpr int entries_of_opencl_3 = 149;
        void** table = *reinterpret_cast<void***>(gpu.device());
        CHECK(std::count(table, table + entries_of_opencl_3, nullptr) == 0);
    });
}

TEST_CASE("a call for something that it lacks fails and is named") {
    on_simulated_gpu({77, {"uses sub-devices, which the simulated GPU lacks"}}, [](Gpu& gpu) {
        const cl_device_partition_property halves[] = {CL_DEVICE_PARTITION_EQUALLY, 2, 0};
        cl_uint count = 0;
        CHECK(clCreateSubDevices(gpu.device(), halves, 0, nullptr, &count) == CL_INVALID_VALUE);
#ifdef CL_VERSION_3_0
        cl_int code = CL_SUCCESS;
        CHECK(clSVMAlloc(gpu.context(), CL_MEM_READ_WRITE, 64, 0) == nullptr);
        CHECK(clCreatePipe(gpu.context(), 0, 4, 4, nullptr, &code) == nullptr);
        CHECK(code == CL_INVALID_OPERATION);
#endif
    });
}

TEST_CASE("a buffer past the limit fails and is named") {
    on_simulated_gpu({2, {"a buffer of 134217729 bytes is too large", "128 MiB"}}, [](Gpu& gpu) {
        const std::size_t limit = gpu.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
        CHECK(code_of([&] { cl::Buffer{gpu.context, 0, limit + 1}; }) == CL_INVALID_BUFFER_SIZE);
    });
}

TEST_CASE("an object lives until its last reference and its last user have gone") {
    passes([](Gpu& gpu) {
        cl::Buffer whole = gpu.upload(counting(64));
        cl_mem handle = whole();
        int destroyed = 0;
        whole.setDestructorCallback([](cl_mem, void* count) { ++*static_cast<int*>(count); },
                                    &destroyed);
        CHECK(cl::Buffer{whole}.getInfo<CL_MEM_REFERENCE_COUNT>() == 2);
        CHECK(whole.getInfo<CL_MEM_REFERENCE_COUNT>() == 1);

        cl::Buffer part = part_of(whole, 32, 2);
        whole = cl::Buffer{};
        CHECK(clReleaseMemObject(handle) == CL_INVALID_MEM_OBJECT);
        CHECK(gpu.download(part) == Ints{32, 33});
        CHECK(destroyed == 0);
        part = cl::Buffer{};
        CHECK(destroyed == 1);
        CHECK(clRetainMemObject(handle) == CL_INVALID_MEM_OBJECT);
        CHECK(clFinish(reinterpret_cast<cl_command_queue>(gpu.context())) ==
              CL_INVALID_COMMAND_QUEUE);
    });
}

TEST_CASE("a static object may launch and release while the process exits") {
    // It is made before the driver is loaded, so it is destroyed after the driver's own would be.
    static struct Cache {
        std::unique_ptr<Gpu> gpu;
        ~Cache() {
            if (gpu) {
                const cl::Buffer buffer = gpu->upload({41});
                gpu->bump(gpu->queue, buffer, 1);
                std::printf("At exit: %d\n", gpu->download(buffer)[0]);
            }
        }
    } cache;
    on_simulated_gpu({0, {"At exit: 42"}}, [](Gpu&) { cache.gpu = std::make_unique<Gpu>(); });
}

TEST_CASE("host threads with a queue each get right results") {
    on_simulated_gpu({0, {"21 launches, 40,961 work-items"}}, [](Gpu& gpu) {
        std::vector<Ints> results(4, Ints(2048));
        std::vector<std::thread> threads;
        threads.reserve(results.size());
        for (Ints& result : results) {
            threads.emplace_back([&] {
                const cl::CommandQueue queue = gpu.new_queue();
                const cl::Buffer buffer = gpu.upload(result);
                for (int turn = 0; turn < 5; ++turn) {
                    gpu.bump(queue, buffer, result.size());
                }
                cl::copy(queue, buffer, result.begin(), result.end());
            });
        }
        std::for_each(threads.begin(), threads.end(), std::mem_fn(&std::thread::join));
        CHECK(results == std::vector(4, Ints(2048, 5)));
    });
}

TEST_CASE("a forked child that releases a program does not take it from its parent") {
    passes([](Gpu& gpu) {
        const pid_t child = fork();
        if (child == 0) {
            gpu.program = cl::Program{};
            _exit(0);
        }
        waitpid(child, nullptr, 0);
        const cl::Buffer buffer = gpu.upload({1});
        gpu.bump(gpu.queue, buffer, 1);
        CHECK(gpu.download(buffer) == Ints{2});
    });
}

TEST_CASE("a program that loses the service ends with the cause") {
    on_simulated_gpu({3, {"the simulated GPU cannot go on"}}, [](Gpu& gpu) {
        // This cuts the driver's connection, as the end of the service would.
        for (int descriptor = 3; descriptor < 64; ++descriptor) {
            sockaddr_un peer{};
            socklen_t size = sizeof peer;
            if (getpeername(descriptor, reinterpret_cast<sockaddr*>(&peer), &size) == 0 &&
                std::string_view{peer.sun_path}.ends_with("/socket")) {
                shutdown(descriptor, SHUT_RDWR);
            }
        }
        gpu.bump(gpu.queue, gpu.upload({0}), 1);
    });
}
