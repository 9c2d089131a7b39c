#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    trials.allow_device_enqueue();
    for (const Shape shape : {Shape{5, 7}, Shape{1, 1}, Shape{31, 19}}) {
        const Ints picture = tabulate<cl_int>(shape, [](auto y, auto x) { return 10 * y + x; });
        const Uints refused{static_cast<cl_uint>(shape.rows / 3)};
        trials.launch(
            {label(shape),
             {shape.rows},
             {1},
             {output(picture, shape.cols), in_out(Uints{0}, refused), value<cl_int>(shape.cols)}});
    }
    const std::string code = without_comments(trials.answer().text);
    Trials::require(code.find("enqueue_kernel") != std::string::npos &&
                        code.find("enqueue_row") != code.rfind("enqueue_row"),
                    "The values are right, but no child was enqueued. Call enqueue_row.");
}
