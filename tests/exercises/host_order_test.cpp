// Host code with several queues or threads. What nothing orders must fail every time.
#include "exercises/checker.hpp"

using namespace steps::test;

namespace {

/// chain_kernels, with `edits` that may use a second queue, which is out of order.
Run check_with_loose_queue(Edits edits) {
    edits.emplace_back("    const std::size_t bytes",
                       "cl::CommandQueue loose{context, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};"
                       "const std::size_t bytes");
    return check_edited("chain_kernels", edits);
}

/// launch_chunks with a thread for each chunk and one kernel for all. Each first runs `start`.
Run check_with_threads(const std::string& start) {
    return check_edited(
        "launch_chunks",
        {{"#include", "#include <mutex>\n#include <thread>\n#include"},
         {"    for (", "std::mutex lock; std::vector<std::thread> threads; for ("},
         {"increment(cl::", "threads.emplace_back([&, first, end] {" + start + "increment(cl::"},
         {"(first));", "(first)); });"},
         {"    }\n}", "} for (std::thread& thread : threads) thread.join(); }"}});
}

}  // namespace

TEST_CASE("a write that nothing orders before a launch fails") {
    check_diagnosis(check_with_loose_queue({{"queue.enqueueWriteBuffer(b_buffer, CL_TRUE",
                                             "loose.enqueueWriteBuffer(b_buffer, CL_FALSE"},
                                            {"return result", "loose.finish(); return result"}}),
                    {"clEnqueueWriteBuffer", "event"});
}

TEST_CASE("a wait for one queue is no wait for a read in another") {
    const auto ending_with = [](const std::string& ending) {
        return check_with_loose_queue({{"queue.enqueueReadBuffer(result_buffer, CL_TRUE",
                                        "queue.finish();"
                                        "loose.enqueueReadBuffer(result_buffer, CL_FALSE"},
                                       {"return result", ending + "return result"}});
    };
    check_diagnosis(ending_with("queue.finish();"), {"Missing wait"});
    check_passes(
        ending_with("std::vector<cl::Event> all(1);"
                    "loose.enqueueMarkerWithWaitList(nullptr, &all[0]);"
                    "queue.enqueueBarrierWithWaitList(&all); queue.finish();"));
}

TEST_CASE("an event orders two launches in a queue that is out of order") {
    check_passes(check_with_loose_queue(
        {{"launch{queue", "launch{loose"},
         {"add(launch", "const cl::Event added = add(launch"},
         {"square(launch, sum_buffer, result_buffer)",
          "square({loose, added, cl::NDRange{a.size()}}, sum_buffer, result_buffer).wait()"}}));
}

TEST_CASE("threads may share a kernel only under a lock") {
    check_diagnosis(check_with_threads(""), {"Threads share a kernel unsafely", "argument 1"});
    check_passes(check_with_threads("const std::lock_guard held{lock};"));
}
