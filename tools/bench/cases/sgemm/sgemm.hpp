// The product that every contender computes, and the peers that enter the race.
#pragma once

#include "13_fast_matmul/problem.hpp"
#include "trial.hpp"

namespace bench::sgemm {

/// C = A * B. The contenders that use OpenCL share these buffers.
struct Product {
    fast_matmul::Sizes sizes;
    const fast_matmul::Problem& problem;
    cl::Buffer a;
    cl::Buffer b;
    cl::Buffer c;
};

/// Each of these enters one peer, or notes why it is absent.
void add_clblast(Trial& trial, const Product& product);
void add_cublas(Trial& trial, const Product& product);
void add_openblas(Trial& trial, const Product& product);

}  // namespace bench::sgemm
