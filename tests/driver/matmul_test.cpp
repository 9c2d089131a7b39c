// steps::matmul's options, with the kernels that it chooses for a GPU.
#include "support/matmul.hpp"

#include "driver/gpu.hpp"

using namespace steps::test;

TEST_CASE("a GPU's product is right and sound with transposes and with alpha and beta") {
    on_simulated_gpu({0, {"11_stream_k.cl", "12_thin.cl", "Kernel add_pieces"}}, [](Gpu& gpu) {
        const steps::Lab lab{gpu.queue};
        check_matmul(lab, {33, 67, 19}, {.transpose_a = true, .alpha = 2, .beta = -3});
        check_matmul(lab, {36, 21, 40}, {.transpose_a = true, .transpose_b = true});
        check_matmul(lab, {9, 12, 900}, {.transpose_b = true, .alpha = -1, .beta = 0.5F});
        check_matmul(lab, {3, 21, 300}, {.transpose_a = true, .transpose_b = true, .beta = 1});
        check_matmul(lab, {1, 70, 90}, {.transpose_b = true, .alpha = 3});
    });
}

TEST_CASE("a GPU's product of one row is right and sound with the tiles for a long k") {
    on_simulated_gpu({0, {"12_thin.cl", "Kernel add_pieces"}}, [](Gpu& gpu) {
        const steps::Lab lab{gpu.queue};
        check_matmul(lab, {1, 21, 1031});
        check_matmul(lab, {1, 12, 3079}, {.beta = 2});
    });
}

TEST_CASE("a GPU's product reads nothing of C if beta is zero") {
    passes([](Gpu& gpu) {
        const steps::Lab lab{gpu.queue};
        // The inspector reports any result that depends on a value which was never set.
        const cl::Buffer ones = lab.upload(std::vector(400, 1.0F));
        const cl::Buffer c = lab.allocate<float>(100, "c");
        steps::matmul(lab, ones, ones, c, 10, 10, 40, {.alpha = 2});
        check_matches(steps::compare(lab.download<float>(c), std::vector(100, 80.0F)));
    });
}
