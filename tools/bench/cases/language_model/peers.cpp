#include "peers.hpp"

#include <string>

#include <fmt/format.h>

#include "worker.hpp"

namespace bench::model {
namespace {

using namespace language_model;
namespace fs = std::filesystem;

/// A worker's result is the last logits, and then the tokens that it wrote.
steps::Check check_result(const Problem& problem, std::vector<float> result) {
    const std::size_t vocabulary = problem.model.config.vocabulary;
    if (result.size() != vocabulary + problem.task.count) {
        return {false, fmt::format("its result has {} values, not {}", result.size(),
                                   vocabulary + problem.task.count)};
    }
    Tokens written;
    for (std::size_t i = vocabulary; i < result.size(); ++i) {
        written.push_back(static_cast<Token>(result[i]));
    }
    result.resize(vocabulary);
    return problem.check(written, result);
}

/// The command is empty if the build found no such llama.cpp. The worker seeds its own model.
void add_llama(Trial& trial, const Problem& problem, const Worker& worker) {
    if (worker.command.front().empty()) {
        trial.note_absent(worker.title);
    } else if (trial.use_cpu(worker.title)) {
        add_worker(
            trial, worker,
            {.words = fmt::format("{} {} {} {}", trial.tiny_model ? "tiny" : "smollm2", trial.seed,
                                  problem.bits == Bits::eight ? 8 : 16, problem.task.count),
             .write_inputs =
                 [&](const fs::path& folder) {
                     write_array(folder / "prompt", problem.task.prompt);
                 },
             .check = [&](const auto& result) { return check_result(problem, result); }});
    }
}

/// In the form that pytorch/language_model.py reads.
void write_model(const Model& model, const fs::path& folder) {
    const Config& c = model.config;
    const std::string json = fmt::format(
        R"({{"num_hidden_layers": {}, "hidden_size": {}, "intermediate_size": {},
             "num_attention_heads": {}, "num_key_value_heads": {}, "head_dim": {},
             "vocab_size": {}, "max_position_embeddings": {}, "rms_norm_eps": {:e},
             "rope_theta": {:e}, "tie_word_embeddings": true, "eos_token_id": null}})",
        c.layers, c.width, c.feed_forward_width, c.heads, c.key_value_heads, c.head_size,
        c.vocabulary, c.context, c.norm_epsilon, c.rope_theta);
    write_array(folder / "config.json", std::vector<char>(json.begin(), json.end()));

    write_array(folder / "weights", model.embeddings.weights);
    write_array(folder / "weights", model.final_norm);
    for (const Layer& layer : model.layers) {
        for (const std::vector<Bfloat16>* weights :
             {&layer.attention_norm, &layer.query.weights, &layer.key.weights, &layer.value.weights,
              &layer.output.weights, &layer.feed_forward_norm, &layer.gate.weights,
              &layer.up.weights, &layer.down.weights}) {
            write_array(folder / "weights", *weights);
        }
    }
}

void add_transformers(Trial& trial, const Problem& problem) {
    if (problem.bits == Bits::eight) {
        trial.note_absent("PyTorch with 8 bits", "it has no format like ours");
        return;
    }
    const Task& task = problem.task;
    add_pytorch(trial,
                {.words = fmt::format("language_model {} {}", task.count > 1 ? "write" : "read",
                                      task.count),
                 .write_inputs =
                     [&](const fs::path& folder) {
                         write_model(problem.model, folder);
                         write_array(folder / "prompt", task.prompt);
                     },
                 .check = [&](const auto& result) { return check_result(problem, result); }});
}

}  // namespace

void add_peers(Trial& trial, const Problem& problem) {
    // The strongest comes first. A sweep needs no other, and PyTorch is the last resort on a CPU.
    const std::size_t ours = trial.contenders();
    add_llama(trial, problem,
              {"llama.cpp built for this CPU", "llama-native", {BENCH_LLAMA_NATIVE}});
    if (trial.rungs == Rungs::all || trial.contenders() == ours) {
        add_llama(trial, problem, {"llama.cpp", "llama", {BENCH_LLAMA}});
    }
    if (trial.contenders() == ours) {
        add_transformers(trial, problem);
    }
}

}  // namespace bench::model
