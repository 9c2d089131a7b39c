#include "demo.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <steps/system.hpp>

#include "demo/ladder.hpp"
#include "edge_list.hpp"
#include "page_rank.hpp"
#include "plain_loop.hpp"
#include "tuned/product.hpp"

namespace sparse_matrix {
namespace {

using Ranks = std::vector<float>;
using Prepare = std::function<Multiply(const steps::Lab&, const DeviceMatrix&)>;

Multiply tuned_product(const steps::Lab& lab, const DeviceMatrix& matrix) {
    return tuned::Product{lab, matrix};
}

Prepare tuned_product_with(tuned::Blocks kind) {
    return [kind](const steps::Lab& lab, const DeviceMatrix& matrix) {
        return tuned::Product{lab, matrix, kind};
    };
}

/// Making a buffer's guard zones takes time, which a reader's own program would not spend.
steps::Lab without_guards(steps::Lab lab) {
    lab.set_allocator({});
    return lab;
}

/// A row of the table that says whether a port paid. All times are in milliseconds.
struct Cost {
    std::string name;
    double compress = 0;
    double build = 0;
    double upload = 0;
    double iterate = 0;
};

void print_costs(const std::vector<Cost>& costs, std::size_t iterations) {
    fmt::print("\nMilliseconds for {} iteration{}\n", iterations, iterations == 1 ? "" : "s");
    fmt::print("{:<20}{:>9}{:>9}{:>9}{:>9}{:>9}{:>8}  {}\n", "version", "compress", "build",
               "upload", "iterate", "total", "gain", "break-even");
    const double plain_ms = costs.front().iterate;
    for (const Cost& cost : costs) {
        const double set_up = cost.compress + cost.build + cost.upload;
        const double total = set_up + cost.iterate;
        const double saved_each = (plain_ms - cost.iterate) / static_cast<double>(iterations);
        const std::string break_even =
            saved_each > 0 ? fmt::format("{:.0f} iterations", std::ceil(set_up / saved_each))
                           : "never";
        fmt::print("{:<20}{:>9.1f}{:>9.1f}{:>9.1f}{:>9.1f}{:>9.1f}{:>7.2f}x  {}\n", cost.name,
                   cost.compress, cost.build, cost.upload, cost.iterate, total, plain_ms / total,
                   &cost == &costs.front() ? "-" : break_even);
    }
    fmt::print("\n");
}

void print_profile(const Profile& profile) {
    const double total = profile.total();
    fmt::print("\nProfile of the plain loop\n");
    for (const auto& [name, ms] :
         {std::pair{"follow links", profile.follow_links}, std::pair{"add up", profile.add_up},
          std::pair{"update ranks", profile.update_ranks}}) {
        fmt::print("{:<14}{:>9.1f} ms{:>7.1f}%\n", name, ms, total > 0 ? 100 * ms / total : 0);
    }
    fmt::print("\n");
}

void print_highest(const Graph& graph, const Matrix& matrix, const Ranks& ranks) {
    std::vector<std::size_t> order(graph.nodes);
    std::iota(order.begin(), order.end(), 0);
    const std::size_t shown = std::min<std::size_t>(5, graph.nodes);
    std::partial_sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(shown),
                      order.end(), [&](std::size_t a, std::size_t b) {
                          return std::pair{-ranks[a], a} < std::pair{-ranks[b], b};
                      });
    order.resize(shown);
    fmt::print("\n{:>10}{:>10}  {}\n", "rank", "links in", "node");
    for (const std::size_t node : order) {
        fmt::print("{:>10.6f}{:>10}  {}\n", ranks[node],
                   matrix.starts[node + 1] - matrix.starts[node], id_of(graph, node));
    }
}

}  // namespace

void require_room(const cl::Device& device, std::size_t rows, std::size_t entries) {
    if (std::max(rows + 1, entries) > steps::max_elements) {
        throw steps::InputError{
            fmt::format("a matrix with {} rows and up to {} entries is above the limit of {}", rows,
                        entries, steps::max_elements)};
    }
    // The matrix and two vectors, and room for the plain loop's links and doubles, which share a
    // CPU device's memory.
    const std::uint64_t per_row = (std::uint64_t{rows} + 1) * sizeof(float);
    const std::uint64_t per_entry = std::uint64_t{entries} * sizeof(float);
    steps::require_room(
        device, {per_row, per_entry, per_entry, per_row, per_row, per_entry, per_row, per_row});
}

Graph load_graph(const cl::Device& device, const std::filesystem::path& path, bool undirected) {
    EdgeList list = steps::with_progress("Reading " + steps::to_text(path), [&] {
        return read_edge_list(path, undirected, [&](std::size_t nodes, std::size_t links) {
            require_room(device, nodes, links);
        });
    });
    fmt::print("\nRead {} {} edges{}{}\n", list.edges, list.undirected ? "undirected" : "directed",
               list.columns.empty() ? "" : ", ", list.columns);
    return std::move(list.graph);
}

BuildTimes time_builds(const demo::Run& run) {
    if (steps::is_simulator(run.lab.device)) {
        return {};  // Its times mean nothing, and these launches would distort its counts.
    }
    // A driver may finish compiling a kernel only at its first launch. So each kernel runs once, on
    // a graph of one node.
    const steps::Progress progress{"Building the kernels"};
    const steps::Lab lab = without_guards(run.lab);
    const DeviceMatrix matrix = upload(lab, link_matrix({.nodes = 1, .links = {{0, 0}}}));
    BuildTimes times;
    times.product =
        steps::wall_ms([&] { rank_with_transfers(lab, item_per_row(lab, matrix), 1, 1); });
    times.tuned =
        steps::wall_ms([&] { rank_with_transfers(lab, tuned_product(lab, matrix), 1, 1); });
    times.rest = steps::wall_ms([&] { rank_on_device(lab, item_per_row(lab, matrix), 1, 1); });
    return times;
}

void worked_example(demo::Run& run) {
    const Graph graph{.nodes = 5, .links = {{0, 1}, {0, 2}, {1, 2}, {1, 4}, {2, 0}, {3, 2}}};
    const Matrix matrix = link_matrix(graph);
    fmt::print("\n{:<15}{:>7}\n{:<15}{:>7}\n{:<15}{:>7.1f}\n", "starts",
               fmt::join(matrix.starts, ""), "columns", fmt::join(matrix.columns, ""), "values",
               fmt::join(matrix.values, ""));

    const auto rank = [&](std::size_t iterations) {
        const Multiply product = item_per_row(run.lab, upload(run.lab, matrix));
        return rank_on_device(run.lab, product, graph.nodes, iterations);
    };
    fmt::print("\n{:<15}{:>7}\n", "node", fmt::join(std::array{0, 1, 2, 3, 4}, ""));
    for (const std::size_t iterations : {0, 1, 2, 20}) {
        fmt::print("{:<15}{:>7.3f}\n", fmt::format("iteration {}", iterations),
                   fmt::join(rank(iterations), ""));
    }
    fmt::print("\n");
    Profile unused;
    const std::vector<double> expected = rank_plainly(graph, 20, unused);
    run.check("worked example",
              [&] { return steps::compare(rank(20), expected, rank_tolerance(matrix)); });
}

void port_page_rank(demo::Run& run, const Graph& graph, std::size_t iterations,
                    const BuildTimes& builds, bool both_tuned) {
    const std::vector<std::uint32_t> degrees = out_degrees(graph);
    fmt::print("\nThe graph has {} nodes and {} links. Nodes with no link out: {}.\n", graph.nodes,
               graph.links.size(), std::count(degrees.begin(), degrees.end(), 0U));
    Profile profile;
    const std::vector<double> expected = steps::with_progress(
        "Running the plain loop", [&] { return rank_plainly(graph, iterations, profile); });
    print_profile(profile);

    const auto time = [&](const std::string& name, const std::function<void()>& work) {
        return run.time(name, [&] { return steps::wall_ms(work); });
    };
    std::vector<Cost> costs{{.name = "plain loop", .iterate = profile.total()}};

    Matrix matrix;
    const double compress_ms = steps::wall_ms([&] { matrix = link_matrix(graph); });
    Ranks verified;
    const auto check = [&](const std::string& name, const std::function<Ranks()>& rank) {
        return run.check(name, [&] {
            Ranks ranks = rank();
            steps::Check outcome = steps::compare(ranks, expected, rank_tolerance(matrix));
            if (outcome.passed) {
                verified = std::move(ranks);
            }
            return outcome;
        });
    };

    const auto on_host = [&] { return rank_on_host(matrix, iterations); };
    if (const std::string name = "rows on the host"; check(name, on_host)) {
        costs.push_back({.name = name, .compress = compress_ms, .iterate = time(name, on_host)});
    }

    const auto port = [&](const std::string& name, const Prepare& prepare, auto rank,
                          double build_ms) {
        const bool is_right = check(name, [&] {
            const Multiply product = prepare(run.lab, upload(run.lab, matrix));
            return rank(run.lab, product, graph.nodes, iterations);
        });
        if (is_right) {
            const steps::Lab lab = without_guards(run.lab);
            Multiply product;
            const double upload_ms =
                steps::wall_ms([&] { product = prepare(lab, upload(lab, matrix)); });
            costs.push_back({name, compress_ms, build_ms, upload_ms,
                             time(name, [&] { rank(lab, product, graph.nodes, iterations); })});
        }
    };
    port("product on device", item_per_row, rank_with_transfers, builds.product);
    port("all on device", item_per_row, rank_on_device, builds.product + builds.rest);
    port("all, tuned product", tuned_product, rank_on_device, builds.tuned + builds.rest);
    if (!verified.empty()) {
        print_highest(graph, matrix, verified);
    }
    print_costs(costs, iterations);

    // The ranks' tolerance could hide a lost entry of a long row. Whole numbers make it visible.
    matrix.values = steps::Random{run.seed}.integers<float>(matrix.values.size(), 1, 4);
    compare_products(run, matrix, both_tuned);
}

void compare_products(demo::Run& run, const Matrix& matrix, bool both_tuned) {
    const std::size_t rows = matrix.rows();
    const std::size_t entries = matrix.values.size();
    // Both signs keep even the sum of a very long row below 2^24, where floats are exact.
    const std::vector<float> numbers = steps::Random{run.seed + 1}.integers<float>(rows, -9, 9);
    const std::vector<double> expected = multiply(matrix, numbers);
    const DeviceMatrix on_device = upload(run.lab, matrix);
    const cl::Buffer x = run.lab.upload(numbers, "x");
    const cl::Buffer y = run.lab.allocate<float>(rows, "y");

    demo::Ladder ladder{
        run,
        {.title = fmt::format("One product. Entries in a row: {:.1f} on average, {} at most",
                              static_cast<double>(entries) / static_cast<double>(rows),
                              longest_row(matrix)),
         // A column and a value for each entry. A start, an x and a y for each row.
         .work = 8 * static_cast<double>(entries) + 12 * static_cast<double>(rows),
         .gain_over_first = true}};
    const auto climb = [&](const std::string& name, const Prepare& prepare) {
        const Multiply product = prepare(run.lab, on_device);
        const auto test = [&] {
            steps::poison(run.lab.queue, y);
            product(x, y);
            return steps::compare(run.lab.download<float>(y), expected, {});
        };
        const auto measure = [&] {
            return steps::wall_ms([&] {
                product(x, y);
                run.lab.queue.finish();
            });
        };
        ladder.climb({.name = name, .tests = {{"", test}}, .measure = measure});
    };
    climb("item_per_row", item_per_row);
    climb("group_per_row", group_per_row);
    for (const tuned::Blocks kind : {tuned::Blocks::for_gpu, tuned::Blocks::for_cpu}) {
        if (both_tuned || kind == tuned::blocks_for(run.lab.device)) {
            climb(kind == tuned::Blocks::for_gpu ? "gpu_blocks" : "cpu_blocks",
                  tuned_product_with(kind));
        }
    }
    ladder.print();
}

}  // namespace sparse_matrix
