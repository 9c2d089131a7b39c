#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    constexpr cl_int enqueue_failure = -101;  // CLK_ENQUEUE_FAILURE
    const auto trial = [&](const Uints& lengths, std::size_t group, cl_int status = CL_SUCCESS) {
        const std::size_t rows = lengths.size();
        const cl_int mark = status == CL_SUCCESS ? 100 : 0;
        Uints starts{0};
        Ints before;
        Ints after;
        for (const cl_uint length : lengths) {
            for (const cl_int digit : trials.digits<cl_int>(length)) {
                before.push_back(digit);
                after.push_back(digit + mark * static_cast<cl_int>(starts.size() - 1));
            }
            starts.push_back(starts.back() + length);
        }
        // Row 0 does not change, so it needs no work.
        const Target target{.child_workers = mark == 0 ? 0 : before.size() - lengths.front()};
        trials.launch({fmt::format("{} row{}", rows, rows == 1 ? "" : "s"),
                       {rows},
                       {group},
                       {in_out(before, after), input(starts), output(Ints(rows, status))},
                       target});
    };
    trials.allow_device_enqueue();
    trial({3, 7, 1, 12, 2}, 1);
    trial({9}, 1);
    trial(trials.random.integers<cl_uint>(24, 1, 40), 8);
    trial({2, 1031}, 2);  // Longer than a work-group can be.
    trials.fill_device_queue();
    trial({3, 1, 4}, 1, enqueue_failure);
}
