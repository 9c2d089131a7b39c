// Matrices on the device, and their products with the vectors of one token or of many.
#pragma once

#include <cstddef>

#include <steps/lab.hpp>

#include "kernel.hpp"
#include "quantise.hpp"

namespace language_model {

struct DeviceMatrix {
    std::size_t rows = 0;
    std::size_t cols = 0;
    cl::Buffer weights;
    cl::Buffer scales;  ///< Only with 8-bit weights.
};

DeviceMatrix upload(const steps::Lab& lab, const Matrix& matrix, Bits bits);

/// How many work-items should add up a row of `cols` numbers together.
std::size_t row_group(const cl::Device& device, std::size_t cols);

/// What happens to the values that are in the output already.
enum class Store { replace, add };

class Linear {
public:
    /// For matrices in so many `bits`, whose rows are about `cols` long.
    Linear(const steps::Lab& lab, Bits bits, std::size_t cols);

    /// Enqueues `matrix` times each of the `tokens` vectors in `in`. For more than one token, the
    /// matrix's rows must be a multiple of 4.
    void operator()(const DeviceMatrix& matrix, const cl::Buffer& in, const cl::Buffer& out,
                    std::size_t tokens, Store store = Store::replace);

private:
    Bits bits_;
    Kernel one_token_;
    Kernel many_tokens_;
};

}  // namespace language_model
