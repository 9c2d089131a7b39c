#include "demo.hpp"

int main(int argc, char** argv) try {
    demo::SizeOption tokens;
    demo::SizeOption heads;
    demo::SizeOption head_size;
    std::string variant;
    steps::CommandLine command_line{"Chapter 22: softmax, RMS normalisation and attention."};
    command_line.size("--tokens", tokens, "How many tokens (default 301)");
    command_line.size("--heads", heads, "How many heads (default 3, or fewer for many tokens)");
    command_line.size("--head-size", head_size,
                      "The floats in one query, key or value, at most 128 (default 64)");
    command_line.choice("--variant", variant, {"three_kernels", "fused", "tuned_gpu", "tuned_cpu"},
                        "Run only this rung of attention");

    demo::Run run{command_line.parse(argc, argv)};
    const attention::Shape shape{.heads = demo::complete_side(heads, 3, tokens, 1000),
                                 .tokens = demo::complete_side(tokens, 301, heads, 1000),
                                 .head_size = head_size.value_or(64)};
    attention::check_options(run, shape);

    if (variant.empty()) {
        if (!tokens && !heads && !head_size) {
            attention::worked_example(run);
        }
        attention::check_row_kernels(run, shape);
    }
    attention::climb_ladder(run, shape, variant);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
