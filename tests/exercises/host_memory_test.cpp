// Host code that uses memory or an event at the wrong time. A real driver forgives most of it.
#include "exercises/checker.hpp"

using namespace steps::test;

TEST_CASE("a non-blocking read fails every time unless it is waited for before use") {
    const auto ending_with = [](const std::string& ending) {
        return check_edited("read_back", {{"CL_TRUE", "CL_FALSE"}, {"return values;", ending}});
    };
    check_diagnosis(ending_with("clFlush(queue); return values;"), {"Missing wait"});
    check_diagnosis(ending_with("auto early = values; clFinish(queue); return early;"),
                    {"Wrong values", "only after the wait"});
    check_passes(ending_with("clFinish(queue); return values;"));
}

TEST_CASE("the source of a non-blocking write must last unchanged until a wait") {
    const auto writing = [](const std::string& code) {
        return check_edited("stay_on_device",
                            {{"queue.enqueueWriteBuffer(in, CL_TRUE, 0, bytes, values.data());",
                              "const auto write = [&](const int* from) {"
                              "    queue.enqueueWriteBuffer(in, CL_FALSE, 0, bytes, from); };" +
                                  code}});
    };
    const Words message{"source of a non-blocking write was gone or changed"};
    check_diagnosis(writing("write(std::vector<int>{values}.data());"), message);
    check_diagnosis(writing("write(values.data()); values.back() += 1;"), message);
    check_diagnosis(writing("[&] { int copy[80'000]; std::copy(values.begin(), values.end(), "
                            "copy); write(copy); }();"),
                    message);
    // The read goes to the write's source, which is safe in a queue that keeps its order.
    check_passes(writing("write(values.data());"));
    check_passes(writing("{ auto copy = values; write(copy.data()); queue.finish(); }"));
}

TEST_CASE("the pointer of a map may be used only between the wait and the unmap") {
    const auto ending_with = [](const std::string& ending) {
        return check_edited("map_result", {{"return pixels;", ending}});
    };
    check_diagnosis(ending_with("*static_cast<char*>(mapped) = 0; return pixels;"),
                    {"Used after the unmap"});
    check_diagnosis(ending_with("return {*static_cast<volatile cl_uchar*>(nullptr)};"), {"Crash"});

    const Edits::value_type no_wait{"CL_TRUE", "CL_FALSE"};
    check_diagnosis(
        check_edited("map_result",
                     {no_wait, {"queue.enqueueUnmap", "queue.finish(); queue.enqueueUnmap"}}),
        {"non-blocking map was used before"});
    check_passes(
        check_edited("map_result", {no_wait, {"pixels.assign", "queue.finish(); pixels.assign"}}));
}

TEST_CASE("an event's time may be read after a wait for its whole queue") {
    check_passes(check_edited("time_kernel", {{"event.wait();", "queue.finish();"}}));
}
