// Commands that race because nothing orders them, and all the ways to order them.
#include <thread>

#include "driver/gpu.hpp"

using namespace steps::test;

namespace {

constexpr cl_command_queue_properties out_of_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

}  // namespace

TEST_CASE("two launches in an out-of-order queue race and both are named") {
    const Words words{"bytes 0 to 4095 of buffer 2 (4096 bytes)",
                      "the launch of bump (command 1 of queue 2) writes them as `a`",
                      "the launch of move (command 2 of queue 2) reads them as `from`",
                      "The queue is out of order", "event of the first in the wait list"};
    on_simulated_gpu({1, words}, [](Gpu& gpu) {
        const cl::CommandQueue queue = gpu.new_queue(out_of_order);
        const cl::Buffer a = gpu.upload(Ints(1024));
        const cl::Buffer b = gpu.upload(Ints(1024));
        gpu.bump(queue, a, 1024);
        queue.enqueueNDRangeKernel(kernel_of(gpu.program, "move", a, b), 0, 1024);
        queue.finish();
    });
}

TEST_CASE("a blocking read races with another queue's launch on a sub-buffer") {
    const Words words{"bytes 128 to 135", "clEnqueueReadBuffer", "They are in different queues"};
    on_simulated_gpu({1, words}, [](Gpu& gpu) {
        const cl::Buffer whole = gpu.upload(Ints(64));
        const cl::CommandQueue other = gpu.new_queue();
        gpu.bump(other, part_of(whole, 32, 32), 2);
        other.flush();
        gpu.download(whole);
    });
}

TEST_CASE("a write races with an earlier read though a later read is waited for") {
    const Words words{"clEnqueueCopyBuffer (command 1 of queue 2) reads", "clEnqueueFillBuffer"};
    on_simulated_gpu({1, words}, [](Gpu& gpu) {
        const cl::Buffer buffer = gpu.upload({1});
        gpu.new_queue().enqueueCopyBuffer(buffer, gpu.upload({0}), 0, 0, 4);
        gpu.download(buffer);
        gpu.queue.enqueueFillBuffer(buffer, 0, 0, 4);
    });
}

TEST_CASE("a marker orders nothing that does not wait for it") {
    on_simulated_gpu({1, {"Race between commands"}}, [](Gpu& gpu) {
        const cl::CommandQueue queue = gpu.new_queue(out_of_order);
        const cl::Buffer buffer = gpu.upload({1});
        gpu.bump(queue, buffer, 1);
        queue.enqueueMarkerWithWaitList();
        gpu.bump(queue, buffer, 1);
    });
}

TEST_CASE("each way to order two commands is accepted") {
    passes([](Gpu& gpu) {
        const cl::CommandQueue queue = gpu.new_queue(out_of_order);
        const cl::Buffer buffer = gpu.upload({0});
        const auto bump = [&](const Events& waits = {}) {
            return gpu.bump(queue, buffer, 1, waits);
        };

        bump({bump()}).wait();
        bump();
        queue.finish();
        bump();
        queue.enqueueBarrierWithWaitList();
        bump();
        cl::Event marker;
        queue.enqueueMarkerWithWaitList(nullptr, &marker);
        const cl::Event polled = bump({marker});
        while (polled.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() != CL_COMPLETE) {
        }
        gpu.bump(gpu.queue, buffer, 1);
        gpu.download(gpu.upload({0}));  // It waits for all that is earlier in its queue.
        std::thread{[&] { bump().wait(); }}.join();

        cl::UserEvent gate{gpu.context};
        const cl::Event held_back = gpu.bump(gpu.new_queue(), buffer, 1, {gate});
        bump().wait();
        gate.setStatus(CL_COMPLETE);
        held_back.wait();
        CHECK(gpu.download(buffer) == Ints{10});
    });
}

TEST_CASE("commands in no order may read the same bytes and write different ones") {
    passes([](Gpu& gpu) {
        const cl::CommandQueue queue = gpu.new_queue(out_of_order);
        const cl::Buffer from = gpu.upload(counting(64));
        const cl::Buffer to = gpu.upload(Ints(64));
        const cl::Kernel move = kernel_of(gpu.program, "move", from, to);
        queue.enqueueNDRangeKernel(move, 0, 32);
        queue.enqueueNDRangeKernel(move, 32, 32);
        gpu.download(from);
        queue.finish();
        for (const cl_int odd : {0, 1}) {
            queue.enqueueNDRangeKernel(kernel_of(gpu.program, "bump_alternate", to, odd), 0, 32);
        }
    });
}
