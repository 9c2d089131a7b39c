#include "runner/check.hpp"

using namespace exercises;

void check(Trials& trials) {
    for (const Shape shape : trials.shapes()) {
        const Floats b = halved(trials.numbers<float>(shape.count(), 1, 99));
        Floats packed;
        for (std::size_t first = 0; first < shape.cols; first += 4) {
            const Floats panel = tabulate<float>({shape.rows, 4}, [&](auto row, auto col) {
                return first + col < shape.cols ? b[row * shape.cols + first + col] : 0;
            });
            packed.insert(packed.end(), panel.begin(), panel.end());
        }
        trials.launch({label(shape),
                       {shape.cols, shape.rows},
                       shape.cols == 19 ? cl::NDRange{4, 4} : cl::NDRange{8, 2},
                       {input(b), output(packed, 4), value<cl_uint>(shape.cols),
                        value<cl_uint>(shape.rows)}});
    }
}
