#include <string>

#include "demo.hpp"
#include "seeded.hpp"

int main(int argc, char** argv) try {
    using namespace sparse_matrix;

    demo::SizeOption size_option;
    demo::SizeOption iterations;
    demo::SizeOption length_option;
    std::filesystem::path input;
    bool undirected = false;
    bool both_tuned = false;
    std::string rows;
    steps::CommandLine command_line{"Chapter 21: port a PageRank loop, and see whether it paid."};
    command_line.size("--size", size_option, "The nodes of the random graph (default 100003)");
    command_line.size("--iterations", iterations, "PageRank's iterations (default 50)");
    command_line.path("--input", input, "A list of edges: SNAP, KONECT, Matrix Market or CSV");
    command_line.flag("--undirected", undirected, "Each edge of --input links in both directions");
    command_line.choice("--rows", rows, {"banded", "even", "uneven"},
                        "Only compare the products, on a random matrix with such rows");
    command_line.size("--length", length_option, "With --rows: a row's mean length (default 16)");
    command_line.flag("--both-tuned", both_tuned, "Run the tuned products for a GPU and for a CPU");
    const steps::Options options = command_line.parse(argc, argv);
    if (!input.empty() && (size_option || !rows.empty())) {
        throw steps::InputError{"--input gives the graph, so it cannot go with --size or --rows"};
    }
    if (undirected && input.empty()) {
        throw steps::InputError{"--undirected needs --input"};
    }
    if (rows.empty() ? length_option : iterations) {
        throw steps::InputError{"--length needs --rows, and --iterations cannot go with --rows"};
    }

    demo::Run run{options};
    if (!rows.empty()) {
        const std::size_t length = length_option.value_or(16);
        const std::size_t size = demo::complete_side(size_option, 100'003, length, 2'000'000);
        const std::size_t mean_length = std::min(length, size);
        require_room(run.lab.device, size, size * mean_length);
        const Rows kind = rows == "banded" ? Rows::banded
                          : rows == "even" ? Rows::even
                                           : Rows::uneven;
        const Matrix matrix = steps::with_progress(
            "Making the matrix", [&] { return seeded_matrix(kind, size, mean_length, run.seed); });
        compare_products(run, matrix, both_tuned);
        return run.verdict.finish();
    }

    Graph graph;
    if (input.empty()) {
        const std::size_t size = size_option.value_or(100'003);
        require_room(run.lab.device, size, size * most_links_out);
        graph =
            steps::with_progress("Making the graph", [&] { return seeded_graph(size, run.seed); });
    } else {
        graph = load_graph(run.lab.device, input, undirected);
    }
    const BuildTimes builds = time_builds(run);
    if (!size_option && input.empty()) {
        worked_example(run);
    }
    port_page_rank(run, graph, iterations.value_or(50), builds, both_tuned);
    return run.verdict.finish();
} catch (...) {
    return steps::report_failure();
}
