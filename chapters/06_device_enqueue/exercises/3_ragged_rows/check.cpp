#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    trials.allow_device_enqueue();
    for (const std::size_t rows : {5, 1, 23}) {
        Uints starts{0};
        Ints before;
        Ints after;
        for (const cl_uint length : trials.random.integers<cl_uint>(rows, 2, 40)) {
            for (const cl_int digit : trials.digits<cl_int>(length)) {
                before.push_back(digit);
                after.push_back(digit + 100 * static_cast<cl_int>(starts.size() - 1));
            }
            starts.push_back(starts.back() + length);
        }
        trials.launch({fmt::format("{} rows", rows),
                       {rows},
                       {1},
                       {in_out(before, after), input(starts), output(Ints(rows, CL_SUCCESS))}});
    }
    Trials::require(
        without_comments(trials.answer().text).find("enqueue_kernel") != std::string::npos,
        "The values are right, but no child was enqueued.");
}
