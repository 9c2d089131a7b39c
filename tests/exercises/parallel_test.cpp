// Solved means parallel: right values are not enough, and yet any sound way to them passes.
#include "exercises/checker.hpp"

using namespace steps::test;

namespace {

Run check_body(const std::string& name, const std::string& body) {
    return check_text(name, with_body(name, body));
}

/// The solution with a loop in which the first work-item of each group does the group's work.
Run check_one_per_group(const std::string& name) {
    std::string text = solution(name, {{"get_global_id(0)", "at"}});
    text.insert(text.find('{') + 1, R"(
        if (get_local_id(0) != 0) return;
        for (size_t at = get_global_id(0); at < get_global_id(0) + get_local_size(0); ++at) {)");
    return check_text(name, text + "}\n");
}

const Words not_parallel{"Not parallel", "nearly all the work"};

}  // namespace

TEST_CASE("work-items that repeat each other's writes fail with the line") {
    NEEDS_INSPECTOR();
    const std::string text =
        with_body("backwards", "for (uint i = 0; i < count; ++i)\nout[i] = in[count - 1 - i];");
    check_diagnosis(check_text("backwards", text), {"Repeated writes", place_of(text, "out[i]")});
    check_diagnosis(check_counted("group_max", {{"if (me == 0)", "barrier(CLK_LOCAL_MEM_FENCE);"}}),
                    {"Repeated writes"});

    const std::string host = solution(
        "outer_product",
        {{"const size_t col = get_global_id(0);\n    const size_t row = get_global_id(1);",
          "const size_t row = get_global_id(1); for (size_t col = 0; col < cols; ++col)"}});
    check_diagnosis(check_text("outer_product", host),
                    {"Repeated writes", place_of(host, "table[row")});
}

TEST_CASE("one work-item that does its whole group's work fails") {
    NEEDS_INSPECTOR();
    for (const char* name : {"scale_add", "backwards", "matrix_vector", "differences",
                             "four_at_once", "evens_first", "shop_totals", "next_level"}) {
        CAPTURE(name);
        check_diagnosis(check_one_per_group(name), not_parallel);
    }
    check_diagnosis(
        check_counted("uniform_border", {{"int i = me; i < size; i += get_local_size(0)",
                                          "int i = 0; me == 0 && i < size; ++i"}}),
        not_parallel);
    check_diagnosis(check_counted("private_bins", {{"start + me; i < end; i += GROUP",
                                                    "start; me == 0 && i < end; ++i"}}),
                    not_parallel);
}

TEST_CASE("a 2D range that is used as a 1D range fails") {
    NEEDS_INSPECTOR();
    check_diagnosis(check_body("add_row", R"(
        const size_t row = get_global_id(1);
        for (size_t col = 0; get_global_id(0) == 0 && row < rows && col < cols; ++col)
            sum[row * cols + col] = matrix[row * cols + col] + extra[col];)"),
                    not_parallel);
}

TEST_CASE("host code that leaves the work to a few work-items fails") {
    NEEDS_INSPECTOR();
    check_diagnosis(
        check_counted("dot_product", {{"get_global_id(0); i < count; i += get_global_size(0)",
                                       "0; get_global_id(0) == 0 && i < count; ++i"}}),
        not_parallel);
    check_diagnosis(check_counted("dot_product", {{"device, 64)", "device, 2)"},
                                                  {"steps::divide_up(a.size(), 8 * group)", "1"}}),
                    {"Not parallel", "2 work-items in 1 launch"});
    check_diagnosis(
        check_counted("map_result",
                      {{"invert(cl::EnqueueArgs{queue, cl::NDRange{count}}",
                        "for (std::size_t i = 0; i < count; ++i) invert(cl::EnqueueArgs{queue, "
                        "cl::NDRange{i}, cl::NDRange{1}, cl::NullRange}"}}),
        {"Not parallel", "203 launches"});
}

TEST_CASE("an answer that skips local memory or the group's reduction fails") {
    NEEDS_INSPECTOR();
    check_diagnosis(check_body("swap_pairs", "out[get_global_id(0)] = in[get_global_id(0) ^ 1];"),
                    {"No local memory"});
    check_diagnosis(check_body("subtract_first", R"(
        const size_t i = get_global_id(0);
        if (i < count) out[i] = in[i] - in[i - get_local_id(0)];)"),
                    {"No local memory"});
    check_diagnosis(
        check_counted(
            "dot_product",
            {{"sums[me] = mine;", "atomic_add(totals, mine); return;"},
             {"    partial_sums(cl",
              "queue.enqueueFillBuffer(total_buffer, 0, 0, 4 * totals.size()); partial_sums(cl"},
             {"WRITE_ONLY", "READ_WRITE"}}),
        {"No barrier"});
}

TEST_CASE("a loop or atomics in place of a tree fail") {
    NEEDS_INSPECTOR();
    const std::string load = R"(
        __local int best[GROUP];
        const size_t me = get_local_id(0);
        int mine = best[me] = get_global_id(0) < count ? values[get_global_id(0)] : INT_MIN;
        barrier(CLK_LOCAL_MEM_FENCE);)";
    const std::string store = "if (me == 0) largest[get_group_id(0)] = max(mine, best[0]);";
    for (const char* middle : {"for (int i = 1; i < GROUP; ++i) mine = max(mine, best[i]);",
                               "for (int i = 1; i < GROUP; ++i) { if (me == 0) mine = max(mine, "
                               "best[i]); barrier(CLK_LOCAL_MEM_FENCE); }",
                               "atomic_max(best, mine); barrier(CLK_LOCAL_MEM_FENCE);"}) {
        check_diagnosis(check_body("group_max", (load + middle).append(store)), {"No tree"});
    }
    check_diagnosis(check_body("running_sums", R"(
        const size_t i = get_global_id(0);
        uint sum = 0;
        for (size_t j = i - get_local_id(0); i < count && j <= i; ++j) sum += values[j];
        if (i < count) scanned[i] = sum;)"),
                    {"Too many memory accesses"});
}

TEST_CASE("other sound ways to share the work pass") {
    check_passes(check_body("scale_add", R"(
        for (size_t i = get_global_id(0); i < count; i += get_global_size(0))
            result[i] = factor * x[i] + y[i];)"));
    check_passes(check_body("backwards", R"(
        const size_t i = get_global_id(0);
        if (2 * i < count) out[i] = in[count - 1 - i];
        if (2 * i + 1 < count) out[count - 1 - i] = in[i];)"));
    check_passes(check_body("group_max", R"(
        __local int best[GROUP];
        const size_t me = get_local_id(0);
        best[me] = get_global_id(0) < count ? values[get_global_id(0)] : INT_MIN;
        for (size_t active = 4; active > 0; active /= 4) {
            barrier(CLK_LOCAL_MEM_FENCE);
            for (size_t j = 1; me < active && j < 4; ++j)
                if (best[me + j * active] > best[me]) best[me] = best[me + j * active];
        }
        if (me == 0) largest[get_group_id(0)] = best[0];)"));
    check_passes(check_body("uniform_border", R"(
        __global const int* block = counts + get_group_id(0) * size * size;
        if (get_local_id(0) == 0) common[get_group_id(0)] = block[0];
        barrier(CLK_GLOBAL_MEM_FENCE);
        bool differs = false;
        for (int i = get_local_id(0); i < size * size; i += get_local_size(0))
            if (i < size || i / size == size - 1 || i % size == 0 || i % size == size - 1)
                differs = differs || block[i] != block[0];
        if (differs) common[get_group_id(0)] = -1;)"));
    // A fixed range with a grid-stride loop, whether it is small or larger than the data.
    for (const char* groups : {"1", "100"}) {
        check_passes(
            check_counted("dot_product", {{"steps::divide_up(a.size(), 8 * group)", groups}}));
    }
}

TEST_CASE("a check that is skipped is announced") {
    check_passes(check_edited("scale_add", {}), "how the work is shared");
    CHECK(check_edited("pad_tile", {}).exit_code == 77);
}

TEST_CASE("one group or a quarter of the lanes cannot do a coalesced copy for all") {
    NEEDS_INSPECTOR();
    check_diagnosis(check_body("coalesce_copy", R"(
        for (size_t i = get_local_id(0); get_group_id(0) == 0 && i < count; i += 32) out[i] = in[i];)"),
                    not_parallel);
    check_diagnosis(check_body("coalesce_copy", R"(
        const size_t start = get_group_id(0) * 256;
        for (size_t i = start + get_local_id(0); get_local_id(0) < 8 && i < start + 256; i += 8)
            if (i < count) out[i] = in[i];)"),
                    {"Too few active lanes"});
}

TEST_CASE("a host that does the kernel's arithmetic fails") {
    NEEDS_INSPECTOR();
    check_diagnosis(
        check_counted("struct_of_arrays",
                      {{"const float mass", "energies[i] = fields[i]; return; const float mass"},
                       {"    const steps::Lab lab", R"(
        for (std::size_t i = 0; i < count; ++i) {
            const Particle& p = particles[i];
            fields[i] = 0.5F * p[3] * (p[4] * p[4] + p[5] * p[5] + p[6] * p[6]);
        }
        const steps::Lab lab)"}}),
        {"Too few bytes read by the kernel"});
}

TEST_CASE("an answer that relies on work-items starting in order fails") {
    NEEDS_INSPECTOR();
    const Words out_of_order{"with the last work-item started first"};
    check_diagnosis(check_body("mailbox_tree", R"(
        const uint i = get_global_id(0);
        if (i == 0) atomic_xchg(total, 0);
        if (i < count) atomic_add(total, values[i]);)"),
                    out_of_order);
    check_diagnosis(check_counted("last_one_writes", {{"now >> 16 == rows", "row == rows - 1"}}),
                    out_of_order);
    check_diagnosis(check_counted("take_tickets", {{"ticket == count + get_global_size(0) - 1",
                                                    "get_global_id(0) == 15"}}),
                    out_of_order);
}
