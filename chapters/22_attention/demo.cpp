#include "demo.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include <steps/device.hpp>

#include "demo/ladder.hpp"
#include "reference.hpp"
#include "tuned/tiled.hpp"

namespace attention {
namespace {

using Floats = std::vector<float>;

/// One row of a matrix, for printing.
std::string row_text(const Floats& matrix, std::size_t row, std::size_t cols, int width,
                     int decimals) {
    std::string text;
    for (std::size_t col = 0; col < cols; ++col) {
        text += fmt::format("{:>{}.{}f}", matrix[row * cols + col], width, decimals);
    }
    return text;
}

Floats softmax_of(const steps::Lab& lab, const Floats& scores, std::size_t cols) {
    const cl::Buffer buffer = lab.upload(scores, "scores");
    softmax(lab, buffer, scores.size() / cols, cols);
    return lab.download<float>(buffer);
}

Floats rms_norm_of(const steps::Lab& lab, const Floats& in, const Floats& gains) {
    const cl::Buffer out = lab.output<float>(in.size(), "out");
    const cl::Buffer in_buffer = lab.upload(in, "in");
    const cl::Buffer gains_buffer = lab.upload(gains, "gains");
    rms_norm(lab, in_buffer, gains_buffer, out, in.size() / gains.size(), gains.size());
    return lab.download<float>(out);
}

/// For a result that depends on a sum over a row of `cols`.
steps::Tolerance row_tolerance(std::size_t cols) {
    return {.relative = steps::rounding_error(cols + 32), .absolute = 1e-30};
}

void check_softmax(demo::Run& run, const std::string& label, const Floats& scores,
                   std::size_t cols) {
    const std::vector<double> expected = reference_softmax(scores, cols);
    run.check(label, [&] {
        return steps::compare(softmax_of(run.lab, scores, cols), expected, row_tolerance(cols),
                              cols);
    });
}

void check_rms_norm(demo::Run& run, const std::string& label, const Floats& in,
                    const Floats& gains) {
    const std::vector<double> expected = reference_rms_norm(in, gains);
    run.check(label, [&] {
        return steps::compare(rms_norm_of(run.lab, in, gains), expected,
                              row_tolerance(gains.size()), gains.size());
    });
}

struct Buffers {
    cl::Buffer queries;
    cl::Buffer keys;
    cl::Buffer values;
};

Buffers upload(const steps::Lab& lab, const Inputs& inputs) {
    return {lab.upload(inputs.queries, "queries"), lab.upload(inputs.keys, "keys"),
            lab.upload(inputs.values, "values")};
}

/// The two sets of inputs on which every rung is checked.
class Trials {
public:
    Trials(const steps::Lab& lab, const Shape& shape, const Lookup& lookup, const Inputs& random)
        : lab_{lab},
          shape_{shape},
          lookup_{upload(lab, lookup.inputs)},
          looked_up_{lookup.expected},
          random_{upload(lab, random)},
          reference_{shape, random},
          out_{lab.output<float>(shape.count(), "out")} {}

    /// Checks and times `rung`, which has `own_bytes` of buffers beside the inputs and the output.
    template <class Rung>
    void climb(demo::Ladder& ladder, const std::string& name, Rung& rung,
               double own_bytes = 0) const {
        const auto launch = [&](const Buffers& in) {
            return steps::event_ms(rung.enqueue(in.queries, in.keys, in.values, out_));
        };
        const auto output = [&](const Buffers& in) {
            steps::poison(lab_.queue, out_);
            launch(in);
            return lab_.download<float>(out_);
        };
        const auto looks_up = [&] {
            return steps::compare(output(lookup_), looked_up_, tolerance(shape_), shape_.head_size);
        };
        const auto averages = [&] { return reference_.compare(output(random_)); };
        const double bytes = 4 * static_cast<double>(shape_.count()) * sizeof(float) + own_bytes;
        ladder.climb({.name = name,
                      .tests = {{"lookup", looks_up}, {"random", averages}},
                      .measure = [&] { return launch(random_); },
                      .details = [&] { return fmt::format("{:>12.1f}", bytes / 1e6); }});
    }

private:
    const steps::Lab& lab_;
    Shape shape_;
    Buffers lookup_;
    std::vector<double> looked_up_;
    Buffers random_;
    Reference reference_;
    cl::Buffer out_;
};

double score_bytes(const Shape& shape) {
    const auto tokens = static_cast<double>(shape.tokens);
    return static_cast<double>(shape.heads) * tokens * tokens * sizeof(float);
}

/// A rung that cannot run is an error only if the user asked for it by name.
void skip(std::string_view rung, const std::string& reason, const std::string& variant) {
    if (variant == rung) {
        throw steps::InputError{fmt::format("{} {}", rung, reason)};
    }
    fmt::print("Skipped: {} {}\n", rung, reason);
}

}  // namespace

void check_options(const demo::Run& run, const Shape& shape) try {
    check_shape(shape);
    // Two sets of queries, keys and values, and the output.
    steps::require_room(run.lab.device,
                        std::vector<std::uint64_t>(7, shape.count() * sizeof(float)));
} catch (const steps::InputError& error) {
    throw steps::InputError{fmt::format("with --heads {}, --tokens {} and --head-size {}, {}",
                                        shape.heads, shape.tokens, shape.head_size, error.what())};
}

void worked_example(demo::Run& run) {
    const Floats scores{1, 2, 3, 1001, 1002, 1003};
    const Floats weights = softmax_of(run.lab, scores, 3);
    const Floats vectors{1, 1, 3, 5, 100, 100, 300, 500};
    const Floats gains(4, 1.0F);
    const Floats normalised = rms_norm_of(run.lab, vectors, gains);
    fmt::print("\n");
    for (const std::size_t row : {0, 1}) {
        fmt::print("softmax of {:<20}  is{}\n", row_text(scores, row, 3, 5, 0),
                   row_text(weights, row, 3, 6, 2));
    }
    for (const std::size_t row : {0, 1}) {
        fmt::print("rms_norm of{}  is{}\n", row_text(vectors, row, 4, 5, 0),
                   row_text(normalised, row, 4, 6, 2));
    }

    const Shape shape{.heads = 1, .tokens = 3, .head_size = 4};
    const Inputs inputs{.queries = {2, 8, 0, 0, 2, 2, 0, 0, 2, 4, 0, 0},
                        .keys = {1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0},
                        .values = {10, 0, 0, 1, 0, 10, 0, 1, 0, 0, 10, 1}};
    const Buffers in = upload(run.lab, inputs);
    const cl::Buffer out = run.lab.output<float>(shape.count(), "out");
    ThreeKernels three_kernels{run.lab, shape};
    const auto attend = [&] {
        three_kernels.enqueue(in.queries, in.keys, in.values, out);
        return run.lab.download<float>(out);
    };
    const Floats output = attend();
    const Floats attention_weights = run.lab.download<float>(three_kernels.scores());
    fmt::print("\ntoken   query     key        value         weights           output\n");
    for (std::size_t token = 0; token < shape.tokens; ++token) {
        fmt::print("{:5}  {}  {}  {}  {}  {}\n", token, row_text(inputs.queries, token, 4, 2, 0),
                   row_text(inputs.keys, token, 4, 2, 0), row_text(inputs.values, token, 4, 3, 0),
                   row_text(attention_weights, token, 3, 5, 2), row_text(output, token, 4, 5, 1));
    }
    fmt::print("\n");

    check_softmax(run, "worked example, softmax", scores, 3);
    check_rms_norm(run, "worked example, rms_norm", vectors, gains);
    run.check("worked example, attention",
              [&] { return Reference(shape, inputs).compare(attend()); });
}

void check_row_kernels(demo::Run& run, const Shape& shape) {
    steps::Random random{run.seed};
    const std::size_t cols = shape.heads * shape.head_size;

    // The rows lie around 1000, -1000 and 0 in turn. A row around 0 has one score far above that.
    Floats scores = random.floats(shape.count(), -5, 5);
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const std::size_t row = i / cols;
        const float peak = i % cols == row / 3 % cols ? 300 : 0;
        scores[i] += row % 3 == 0 ? 1000 : row % 3 == 1 ? -1000 : peak;
    }
    check_softmax(run, "softmax, large scores", scores, cols);

    Floats vectors = random.floats(shape.count(), -3, 3);
    if (shape.tokens > 1) {
        std::fill_n(&vectors[cols], cols, 0.0F);  // This row needs epsilon.
    }
    check_rms_norm(run, "rms_norm", vectors, random.floats(cols, 0.5F, 2));
}

void climb_ladder(demo::Run& run, const Shape& shape, const std::string& variant) {
    std::optional<ThreeKernels> three_kernels;
    if (variant.empty() || variant == "three_kernels") {
        try {
            three_kernels.emplace(run.lab, shape);
        } catch (const steps::InputError& error) {
            skip("three_kernels",
                 fmt::format("has no room for {:.1f} MB of scores: {}", score_bytes(shape) / 1e6,
                             error.what()),
                 variant);
        }
    }

    const Trials trials = steps::with_progress("Computing the reference", [&] {
        steps::Random random{run.seed};
        const Lookup lookup = random_lookup(random, shape);
        return Trials{run.lab, shape, lookup, random_inputs(random, shape)};
    });
    demo::Ladder ladder{run,
                        {.title = fmt::format("Heads: {}. Tokens: {}. Head size: {}.", shape.heads,
                                              shape.tokens, shape.head_size),
                         .work = shape.operations(),
                         .unit = "GFLOP/s",
                         .details = fmt::format("{:>12}", "memory, MB")}};
    if (three_kernels) {
        trials.climb(ladder, "three_kernels", *three_kernels, score_bytes(shape));
    }
    if (variant.empty() || variant == "fused") {
        Fused fused{run.lab, shape};
        trials.climb(ladder, "fused", fused);
    }
    for (const tuned::Processor processor : {tuned::Processor::gpu, tuned::Processor::cpu}) {
        const std::string name = processor == tuned::Processor::gpu ? "tuned_gpu" : "tuned_cpu";
        if (variant.empty() ? processor != tuned::processor_of(run.lab.device) : variant != name) {
            continue;
        }
        tuned::Attention rung{run.lab, shape, processor};
        if (rung.is_tuned()) {
            trials.climb(ladder, name, rung);
        } else {
            skip(name,
                 "needs a head size that is a multiple of 32, groups of 64 work-items, and enough "
                 "local memory for its tiles",
                 variant);
        }
    }
    ladder.print();
}

}  // namespace attention
