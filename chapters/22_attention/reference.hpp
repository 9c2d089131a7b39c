// Seeded inputs, and what the kernels must make of them, in double precision on the CPU.
#pragma once

#include <cstddef>
#include <vector>

#include <steps/random.hpp>
#include <steps/verify.hpp>

#include "attention.hpp"

namespace attention {

std::vector<double> reference_softmax(const std::vector<float>& scores, std::size_t cols);
std::vector<double> reference_rms_norm(const std::vector<float>& in,
                                       const std::vector<float>& gains);

struct Inputs {
    std::vector<float> queries;
    std::vector<float> keys;
    std::vector<float> values;
};

/// The values are from -1 to 1. The scores differ enough that the weights are far from equal.
Inputs random_inputs(steps::Random& random, const Shape& shape);

/// How far an output may be from its reference, for values from -1 to 1.
steps::Tolerance tolerance(const Shape& shape);

/// The attention of any inputs. It computes every row of the output if that is quick, and else a
/// sample of rows that is spread over all heads and tokens.
class Reference {
public:
    Reference(const Shape& shape, const Inputs& inputs);

    /// `out` is the whole output.
    steps::Check compare(const std::vector<float>& out) const;

private:
    Shape shape_;
    std::vector<std::size_t> rows_;
    std::vector<double> expected_;
};

/// Inputs in which each query matches one key far better than any other, so that its output is
/// that key's value. They check every row at any size, and their scores are far too large for exp.
struct Lookup {
    Inputs inputs;
    std::vector<double> expected;
};

Lookup random_lookup(steps::Random& random, const Shape& shape);

}  // namespace attention
