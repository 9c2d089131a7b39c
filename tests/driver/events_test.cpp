// Events, callbacks and times on the simulated GPU.
#include <condition_variable>
#include <mutex>
#include <thread>

#include "driver/gpu.hpp"

using namespace steps::test;

namespace {

cl_int status_of(const cl::Event& event) {
    return event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
}

}  // namespace

TEST_CASE("a user event holds back its commands with the arguments that they had") {
    passes([](Gpu& gpu) {
        const cl::Buffer first = gpu.upload({0});
        const cl::Buffer second = gpu.upload({10});
        cl::UserEvent gate{gpu.context};
        const Events waits{gate};
        cl::Kernel kernel = kernel_of(gpu.program, "bump", first);
        gpu.queue.enqueueNDRangeKernel(kernel, 0, 1, 1, &waits);
        kernel.setArg(0, second);
        CHECK(status_of(gpu.bump(gpu.queue, first, 1)) == CL_QUEUED);
        CHECK(status_of(gpu.bump(gpu.new_queue(), second, 1)) == CL_COMPLETE);

        std::thread opener{[&] { gate.setStatus(CL_COMPLETE); }};
        CHECK(gpu.download(first) == Ints{2});
        opener.join();
        CHECK(gpu.download(second) == Ints{11});
        CHECK(code_of([&] { gate.setStatus(CL_COMPLETE); }) == CL_INVALID_OPERATION);
    });
}

TEST_CASE("in an out-of-order queue only a barrier holds back later commands") {
    passes([](Gpu& gpu) {
        const cl::CommandQueue queue = gpu.new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        cl::UserEvent gate{gpu.context};
        gpu.bump(queue, gpu.upload({0}), 1, {gate});
        cl::Event marker;
        queue.enqueueMarkerWithWaitList(nullptr, &marker);
        CHECK(status_of(gpu.bump(queue, gpu.upload({0}), 1)) == CL_COMPLETE);
        queue.enqueueBarrierWithWaitList();
        const cl::Event last = gpu.bump(queue, gpu.upload({0}), 1);
        CHECK((status_of(marker) == CL_QUEUED && status_of(last) == CL_QUEUED));
        gate.setStatus(CL_COMPLETE);
        CHECK((status_of(marker) == CL_COMPLETE && status_of(last) == CL_COMPLETE));
    });
}

TEST_CASE("a failed event fails the commands that wait for it and a bad wait list is refused") {
    passes([](Gpu& gpu) {
        const cl::Buffer buffer = gpu.upload({0});
        cl::UserEvent gate{gpu.context};
        const cl::Event launch = gpu.bump(gpu.queue, buffer, 1, {gate});
        gate.setStatus(-1);
        CHECK(code_of([&] { launch.wait(); }) == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        CHECK(gpu.download(buffer) == Ints{0});

        const auto wait_for = [&](const cl::Event& event) {
            return code_of([&] { gpu.bump(gpu.queue, buffer, 1, {event}); });
        };
        CHECK(wait_for(cl::Event{}) == CL_INVALID_EVENT_WAIT_LIST);
        CHECK(wait_for(cl::UserEvent{cl::Context{gpu.device}}) == CL_INVALID_CONTEXT);
        CHECK(clEnqueueMarkerWithWaitList(gpu.queue(), 1, nullptr, nullptr) ==
              CL_INVALID_EVENT_WAIT_LIST);
    });
}

TEST_CASE("a callback may take a mutex that is held while it is set and may call OpenCL") {
    passes([](Gpu& gpu) {
        struct Shared {
            std::mutex mutex;
            std::condition_variable called;
            cl_command_type type = 0;
        } shared;
        const auto callback = [](cl_event event, cl_int, void* data) {
            auto& [mutex, called, type] = *static_cast<Shared*>(data);
            const std::lock_guard lock{mutex};
            type = cl::Event{event, true}.getInfo<CL_EVENT_COMMAND_TYPE>();
            called.notify_one();
        };
        const cl::Buffer buffer = gpu.upload({0});
        std::unique_lock lock{shared.mutex};
        gpu.bump(gpu.queue, buffer, 1).setCallback(CL_COMPLETE, callback, &shared);
        shared.called.wait(lock, [&] { return shared.type != 0; });
        CHECK(shared.type == CL_COMMAND_NDRANGE_KERNEL);
        gpu.bump(gpu.new_queue(), buffer, 1);  // The callback has put it after the first.
    });
}

TEST_CASE("only a profiling queue gives times and they are in order") {
    passes([](Gpu& gpu) {
        const cl::Event timed =
            gpu.bump(gpu.new_queue(CL_QUEUE_PROFILING_ENABLE), gpu.upload({0}), 1);
        const cl_ulong start = timed.getProfilingInfo<CL_PROFILING_COMMAND_START>();
        CHECK(timed.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>() <= start);
        CHECK(start < timed.getProfilingInfo<CL_PROFILING_COMMAND_END>());
        const cl::Event plain = gpu.bump(gpu.queue, gpu.upload({0}), 1);
        CHECK(code_of([&] { plain.getProfilingInfo<CL_PROFILING_COMMAND_END>(); }) ==
              CL_PROFILING_INFO_NOT_AVAILABLE);
    });
}
