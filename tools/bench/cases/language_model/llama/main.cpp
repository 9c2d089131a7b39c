// The worker that runs llama.cpp. In the benchmark's own process, the BLAS library that llama.cpp
// brings would clash with OpenBLAS, whose functions have the same names.
#if BENCH_WITH_LLAMA

#include <algorithm>
#include <iostream>
#include <limits>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include <unistd.h>
#include <steps/timing.hpp>

#include "../task.hpp"
#include "session.hpp"
#include "worker.hpp"

namespace {

using namespace bench;
using namespace bench::llama;
using namespace language_model;
using model::Task;
namespace fs = std::filesystem;

void answer(const std::string& text) {
    const std::string line = text + "\n";
    if (write(STDIN_FILENO, line.data(), line.size()) != std::ssize(line)) {
        throw steps::EnvironmentError{"the benchmark has ended"};
    }
}

std::vector<Settings> candidates(int bits, const Task& task) {
    std::vector<Settings> all;
    for (const ggml_type type : {GGML_TYPE_F16, GGML_TYPE_BF16, GGML_TYPE_Q8_0}) {
        if ((type == GGML_TYPE_Q8_0) != (bits == 8)) {
            continue;
        }
        for (const bool flash_attention : {false, true}) {
            all.push_back({type, flash_attention, false});
            if (has_blas() && task.prompt.size() > 1) {
                all.push_back({type, flash_attention, true});
            }
        }
    }
    return all;
}

/// The fastest settings depend on the CPU, the build and the task. To find them quickly, this does
/// the whole task with each of them, on a model with a tenth of the layers and of the vocabulary.
Settings fastest(Config config, int bits, Task task, int threads, const fs::path& folder) {
    config.layers = steps::divide_up(config.layers, 10);
    config.vocabulary = steps::round_up(steps::divide_up(config.vocabulary, 10), 32);
    for (Token& token : task.prompt) {
        token %= static_cast<Token>(config.vocabulary);
    }
    const Model small = seeded_model(config, 1);
    const std::vector<Settings> all = candidates(bits, task);
    std::vector<std::unique_ptr<Session>> sessions;
    sessions.reserve(all.size());
    for (const Settings& settings : all) {
        sessions.push_back(
            std::make_unique<Session>(small, settings, task.length(), threads, folder));
    }
    std::vector<double> ms(all.size(), std::numeric_limits<double>::infinity());
    for (int round = 0; round < 4; ++round) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (round < 2 || ms[i] < 1.25 * std::ranges::min(ms)) {
                ms[i] = std::min(ms[i], steps::wall_ms([&] { task.run(*sessions[i]); }));
            }
        }
    }
    return all[std::ranges::min_element(ms) - ms.begin()];
}

void serve() {
    const fs::path folder = steps::environment_variable("TMPDIR");
    const int threads = std::stoi(steps::environment_variable("OMP_NUM_THREADS"));
    std::string question;
    std::getline(std::cin, question);  // The device, which is always the CPU.
    answer("ready " + start() + ", " + std::to_string(threads) + " threads");

    std::string word;
    std::string shape;
    std::uint32_t seed = 0;
    int bits = 0;
    Task task;
    if (!std::getline(std::cin, question)) {
        return;
    }
    std::istringstream{question} >> word >> shape >> seed >> bits >> task.count;
    task.prompt = read_array<Token>(folder / "prompt");
    const Config& config = shape == "tiny" ? tiny_config : smollm2_config;
    const Settings settings = fastest(config, bits, task, threads, folder);
    Session session{seeded_model(config, seed), settings, task.length(), threads, folder};
    answer(settings.name());

    model::Tokens written;
    while (std::getline(std::cin, question)) {
        if (question == "save") {
            write_array(folder / "result", session.logits());
            write_array(folder / "result", std::vector<float>(written.begin(), written.end()));
        } else if (question == "rest") {
            wait_until_idle();
        } else {
            for (int runs = std::stoi(question.substr(question.find(' '))); runs > 0; --runs) {
                written = task.run(session);
            }
        }
        answer("");
    }
}

}  // namespace

int main() try {
    serve();
    return 0;
} catch (...) {
    return steps::report_failure();
}

#endif
