#include "demo.hpp"

#include "copied_tree.hpp"
#include "demo/ladder.hpp"
#include "internal/features.hpp"
#include "shared_tree.hpp"

namespace shared_virtual_memory {
namespace {

using Ints = std::vector<cl_int>;

/// Calls `use` with the name and an empty tree of each kind that the device has.
void for_each_tree(const steps::Lab& lab, std::size_t capacity, auto use) {
    use("indices", CopiedTree{lab, capacity});
#ifdef CL_VERSION_3_0
    if (has_feature(lab.device, steps::Feature::coarse_svm)) {
        use("coarse", SharedTree{lab, capacity, Grain::coarse});
    }
    if (has_feature(lab.device, steps::Feature::fine_svm)) {
        use("fine", SharedTree{lab, capacity, Grain::fine});
    }
    lab.queue.finish();  // It may still have their memory to free.
#endif
}

Ints search(const steps::Lab& lab, auto& tree, const cl::Buffer& keys, std::size_t count) {
    const cl::Buffer found = lab.output<cl_int>(count, "found");
    tree.search(keys, count, found);
    return lab.download<cl_int>(found);
}

/// The reference uses no tree, but a table with a place for each of the keys below `range`.
Ints search_on_cpu(std::span<const Entry> entries, Ints keys, std::size_t range) {
    Ints table(range, not_found);
    for (const auto& [key, value] : entries) {
        table[key] = value;
    }
    for (cl_int& key : keys) {
        key = table[key];
    }
    return keys;
}

}  // namespace

void worked_example(demo::Run& run) {
    const std::vector<Entry> entries{{50, 5}, {30, 3}, {70, 7}, {20, 2}, {40, 4}, {80, 8}};
    const Ints keys{40, 80, 60, 50, 20, 25};
    const cl::Buffer buffer = run.lab.upload(keys, "keys");
    fmt::print("\nThe tree holds 50 30 70 20 40 80. Each key's value is the key divided by 10.\n");
    fmt::print("{:<9}{:3}\n", "look up", fmt::join(keys, ""));

    std::vector<std::pair<std::string, steps::Check>> checks;
    for_each_tree(run.lab, entries.size(), [&](const std::string& name, auto&& tree) {
        tree.insert(entries);
        Ints found;
        const auto test = [&] {
            found = search(run.lab, tree, buffer, keys.size());
            return steps::compare(found, {4, 8, not_found, 5, 2, not_found});
        };
        checks.emplace_back(name + ", worked example", run.attempt(name, test));
        fmt::print("{:<9}{:3}\n", name, fmt::join(found, ""));
    });
    fmt::print("\n");
    for (const auto& [label, check] : checks) {
        run.verdict.add(label, check);
    }
}

void compare_trees(demo::Run& run, std::size_t size) {
    const std::size_t range = std::min(2 * size, steps::max_elements);
    steps::Random random{run.seed};
    const auto draw = [&] {
        return random.integers<cl_int>(size, 0, static_cast<std::int64_t>(range) - 1);
    };
    std::vector<Entry> entries;
    entries.reserve(size);
    for (const cl_int key : draw()) {
        entries.push_back({key, static_cast<cl_int>(entries.size())});
    }
    Ints keys = draw();
    keys.back() = entries.back().key;  // So even the smallest run finds something.
    const cl::Buffer buffer = run.lab.upload(keys, "keys");

    demo::Ladder ladder{run,
                        {.title = fmt::format("{} entries and as many searches", size),
                         .work = static_cast<double>(size) * 1000,
                         .unit = "Mkeys/s",
                         .details = fmt::format("{:>12}", "update ms"),
                         .gain_over_first = true}};
    for_each_tree(run.lab, size, [&](const std::string& name, auto&& tree) {
        // Two rounds, so that a kernel must also see what the host wrote after a launch.
        const std::span<const Entry> all{entries};
        const std::span<const Entry> half = all.first(steps::divide_up(size, 2));
        const auto finds = [&](std::span<const Entry> inserted) {
            return steps::compare(search(run.lab, tree, buffer, size),
                                  search_on_cpu(inserted, keys, range));
        };
        steps::with_progress("Building the tree", [&] { tree.insert(half); });
        run.check(name + ", half of the entries", [&] { return finds(half); });
        steps::with_progress("Building the tree", [&] { tree.insert(all.subspan(half.size())); });

        const auto update_one = [&] {
            tree.insert(all.last(1));
            run.lab.queue.finish();
        };
        const double update_ms = run.time(name, [&] { return steps::wall_ms(update_one); });
        const cl::Buffer found = run.lab.output<cl_int>(size, "found");
        ladder.climb({.name = name,
                      .tests = {{"all entries", [&] { return finds(all); }}},
                      .measure = [&] { return steps::event_ms(tree.search(buffer, size, found)); },
                      .details = [&] { return fmt::format("{:>12.3f}", update_ms); }});
    });
    ladder.print();
}

}  // namespace shared_virtual_memory
