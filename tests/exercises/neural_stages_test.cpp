// Answers to chapter 20's stages that are right for tidy numbers, but not inside the network.
#include "exercises/checker.hpp"

using namespace steps::test;

TEST_CASE("a layer's products are tried with fractions") {
    check_diagnosis(check_edited("dense_layer", {{"v.x * w0", "trunc(v.x) * w0"}}),
                    {"Wrong values"});
    check_diagnosis(check_edited("pass_back", {{"b.x * w0", "trunc(b.x) * w0"}}), {"Wrong values"});
    check_diagnosis(check_edited("weight_slopes", {{"v.x * blame", "trunc(v.x) * blame"}}),
                    {"Wrong values"});
}

TEST_CASE("a layer is tried with many inputs and many outputs at once") {
    check_diagnosis(check_edited("dense_layer", {{"4 * k * out_quads", "4 * k * out_quads % 512"}}),
                    {"in_quads = 64, out_quads = 64"});
}

TEST_CASE("a neuron that is barely switched on gets its blame") {
    check_diagnosis(check_edited("pass_back", {{"in[i] > 0.0f", "in[i] > 1e-6f"}}),
                    {"Wrong values"});
}

TEST_CASE("Adam is tried with averages that start at 0") {
    check_diagnosis(check_edited("adam_step", {{"i >= count", "i >= count || squares[i] == 0"}}),
                    {"Wrong values"});
}

TEST_CASE("a softmax may keep its powers in the output") {
    NEEDS_INSPECTOR();
    check_passes(check_counted(
        "softmax", {{"sum += exp(scores[start + col] - largest);",
                     "chances[start + col] = exp(scores[start + col] - largest);"
                     "sum += chances[start + col];"},
                    {"= exp(scores[start + col] - largest) / shared[0]", "/= shared[0]"}}));
}
